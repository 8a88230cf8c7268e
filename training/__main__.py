"""Fine-tunes the sentence model on the examples, from a fixed seed.

python -m training [--care FILE]...
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from random import Random

import torch
from tokenizers import Tokenizer

from facilitator.text.encoder import LABELS, MODEL, TOKENIZER, WINDOW
from facilitator.text.spelling import WEIGHTS
from training import spelling
from training.batches import BATCH, Teacher, batches
from training.examples import Variety, care_examples, talk_examples
from training.fitting import fit
from training.network import BASE, OUTPUTS, Network, export, vocabulary

RULES = Path(__file__).parents[1] / "rules"
SEED, EPOCHS = 1, 4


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

    def losses() -> Iterator[torch.Tensor]:
        for batch in batches(list(map(variety.of, examples)), tokenizer, dice):
            yield teacher.loss(network, batch)

    for _ in fit(network.encoder, network.heads, losses, given.epochs, len(examples) // BATCH + 1):
        export(network, given.output / MODEL, ["ids"], OUTPUTS[:2], OUTPUTS[2:])
    spelling.fit(examples, known, Random(SEED), given.output / WEIGHTS)


if __name__ == "__main__":
    main()
