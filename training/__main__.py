"""Fine-tunes the sentence model on the examples, from a fixed seed.

python -m training [--care FILE]...
"""

import argparse
import json
from pathlib import Path
from random import Random

import torch
from tokenizers import Tokenizer

from facilitator.text.encoder import LABELS, MODEL, TOKENIZER, WINDOW
from facilitator.text.spelling import WEIGHTS
from training import spelling
from training.batches import BATCH, Teacher, batches
from training.examples import Variety, care_examples, talk_examples
from training.network import BASE, Network, export, vocabulary

RULES = Path(__file__).parents[1] / "rules"
SEED, EPOCHS, RATE, HEAD_RATE, WARM_UP = 1, 4, 2e-4, 2e-3, 0.06


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--care", type=Path, action="append", default=[], help="more examples")
    parser.add_argument("--epochs", type=int, default=EPOCHS)
    parser.add_argument("--output", type=Path, default=RULES / "encoder")
    given, dice = parser.parse_args(), Random(SEED)
    torch.manual_seed(SEED)
    examples = talk_examples(sorted(RULES.glob("examples/talk/*.tsv")))
    examples += care_examples([*sorted(RULES.glob("examples/care/*.tsv")), *given.care])
    known, tokenizer = vocabulary(examples), Tokenizer.from_pretrained(BASE)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    given.output.mkdir(exist_ok=True)
    (given.output / TOKENIZER).write_text(tokenizer.to_str(), "utf-8")
    (given.output / LABELS).write_text(json.dumps(known) + "\n", "utf-8")
    tokenizer.enable_padding()
    tokenizer.enable_truncation(WINDOW)

    network = Network(len(known["labels"]), len(known["slots"]))
    teacher, variety = Teacher(tokenizer, known), Variety(examples, dice)
    groups = [(network.encoder, RATE), (network.heads, HEAD_RATE)]
    optimiser = torch.optim.AdamW(
        [{"params": part.parameters(), "lr": rate} for part, rate in groups], fused=True
    )
    steps = given.epochs * (len(examples) // BATCH + 1)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / WARM_UP, (steps - step) / (1 - WARM_UP)) / steps
    )
    for epoch in range(1, given.epochs + 1):
        network.train()
        losses = []
        for batch in batches(list(map(variety.of, examples)), tokenizer, dice):
            (loss := teacher.loss(network, batch)).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            losses.append(loss.item())
        export(network, given.output / MODEL)
        print(f"epoch {epoch}: loss {sum(losses) / len(losses):.3f}", flush=True)
    spelling.fit(examples, known, Random(SEED), given.output / WEIGHTS)


if __name__ == "__main__":
    main()
