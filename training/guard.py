"""Fine-tunes the guard model on rules/examples/guard/, from a fixed seed.

python -m training.guard
"""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from facilitator.rulebook.book import standard_rulebook
from facilitator.safety.guard_model import FAIR, GUARD_MODEL, LABELS
from facilitator.text.encoder import TOKENIZER
from facilitator.text.words import STRAIGHT, keywords
from facilitator.world.entities import Entity
from training.batches import RULED_OUT
from training.fitting import fit
from training.network import export, pretrained
from training.story import RULES, arguments, batched

BASE = "cross-encoder/ms-marco-MiniLM-L12-v2"  # Six layers miss too much that is only implied.
SEED, EPOCHS, SMOOTHING, RATE = 1, 3, 0.02, 1.5e-4
PLAIN, WRITTEN = 800, 400  # In each epoch: ordinary lines paired with a subject; oracle rows.
JOINED_SHARE, SHORT = 0.2, 110  # Of lines that also come beside a fair one; in characters.


class Lesson(NamedTuple):
    texts: tuple[str, ...]  # A line; or a subject, and a line that may show it.
    answer: int


def rows(*patterns: str) -> Iterator[list[str]]:
    for file in sorted(each for name in patterns for each in RULES.glob(f"examples/guard/{name}")):
        text = file.read_text("utf-8").translate(STRAIGHT)
        yield from (row.split("\t") for row in text.splitlines())


def written_rows() -> list[str]:
    """The oracle's own, which are dark and fair."""
    files, who = standard_rulebook().oracle, Entity("", name="Kasia", pronoun="she")
    told = (
        row for f in files for row in (*f.people, *f.dangers, *f.bizarre, *f.details, *f.events)
    )
    return [who.fill(row.text).translate(STRAIGHT) for row in told]


def line_lessons(dice: Random) -> list[Lesson]:
    """A fault counts wherever in a line it stands."""
    read = [(LABELS.index(label), line) for label, line in rows("lines-*.tsv", "real-*.tsv")]
    read += [(LABELS.index(FAIR), line) for line in dice.sample(written_rows(), WRITTEN)]
    fair = [line for label, line in read if LABELS[label] == FAIR and len(line) < SHORT]
    joined = [
        (label, " ".join(dice.sample([line, dice.choice(fair)], 2)))
        for label, line in read
        if len(line) < SHORT and dice.random() < JOINED_SHARE
    ]
    return [Lesson((line,), label) for label, line in read + joined]


def subject_lessons(dice: Random) -> list[Lesson]:
    """With each line's own subjects and near misses, another line's, which it seldom shows."""
    read = [
        (line, shown.split("; "), near.split("; ")) for line, shown, near in rows("limits-*.tsv")
    ]
    fair = [line for label, line in rows("lines-*.tsv") if label == FAIR and len(line) < SHORT]
    found = [
        Lesson((dice.choice(dice.choice(read)[1]), line), 0) for line in dice.sample(fair, PLAIN)
    ]
    found = [each for each in found if keywords(each.texts[0]).isdisjoint(keywords(each.texts[1]))]
    for line, shown, near in read:
        other = dice.choice(dice.choice(read)[1])
        far = [other] * keywords(other).isdisjoint(keywords(" ".join([line, *shown])))
        found += [
            Lesson((each, line), 1) for each in dice.sample(shown, min(2, len(shown))) if each
        ]
        found += [Lesson((each, line), 0) for each in (dice.choice(near), *far) if each]
    return found


class GuardNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = pretrained(BASE)
        width, outputs = self.encoder.config.hidden_size, len(LABELS) + 1
        self.heads = nn.ModuleList([nn.Linear(2 * width, outputs), nn.Linear(width, outputs)])

    def forward(self, ids: Tensor, halves: Tensor) -> tuple[Tensor, ...]:
        real = (ids != 0).long()
        read = self.encoder(input_ids=ids, token_type_ids=halves, attention_mask=real)
        tokens = read.last_hidden_state.float()
        mean = (tokens * real[..., None]).sum(1) / real.sum(1, keepdim=True)
        strongest = (self.heads[1](tokens) + RULED_OUT * (1 - real[..., None])).amax(1)
        whole = self.heads[0](torch.cat([tokens[:, 0], mean], -1)) + strongest
        return tuple(whole.split([len(LABELS), 1], -1))


def main() -> None:
    given, dice = arguments(__doc__, EPOCHS), Random(SEED)
    torch.manual_seed(SEED)
    network, tokenizer = GuardNetwork(), Tokenizer.from_file(str(RULES / "encoder" / TOKENIZER))
    tokenizer.enable_padding()

    def loss(batch: list[Lesson]) -> Tensor:
        read = tokenizer.encode_batch([e.texts if e.texts[1:] else e.texts[0] for e in batch])
        faults, shows = network(*torch.tensor([(r.ids, r.type_ids) for r in read]).unbind(1))
        answers = torch.tensor([each.answer for each in batch])
        if batch[0].texts[1:]:
            return binary_cross_entropy_with_logits(shows[:, 0], answers.float())
        return cross_entropy(faults, answers, label_smoothing=SMOOTHING)

    def epoch() -> list[Any]:
        work = [
            batch
            for lessons in (line_lessons(dice), subject_lessons(dice))
            for batch in batched(lessons, [len("".join(each.texts)) for each in lessons], dice)
        ]
        return dice.sample(work, len(work))

    for _ in fit(
        network.encoder, network.heads, lambda: map(loss, epoch()), given.epochs, len(epoch()), RATE
    ):
        export(network, given.output / GUARD_MODEL, ("ids", "halves"), ("faults", "shows"), [])


if __name__ == "__main__":
    main()
