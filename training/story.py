"""Fine-tunes the story model on rules/examples/scenes/, from a fixed seed.

python -m training.story
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import torch
from tokenizers import Encoding, Tokenizer
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from facilitator.text.encoder import TOKENIZER
from facilitator.text.story_model import ROLES, STORY_LABELS, STORY_MODEL, TYPES, capitals
from facilitator.text.words import keywords
from facilitator.world.chapter import QUESTIONS
from training.batches import BATCH, RULED_OUT, UNMARKED
from training.fitting import fit
from training.network import export, pretrained
from training.scenes import Lessons, Pair, Row, scenes_in

BASE = "cross-encoder/ms-marco-MiniLM-L6-v2"  # It has learned which passage answers a question.
RULES = Path(__file__).parents[1] / "rules"
SEED, EPOCHS, SMOOTHING = 1, 6, 0.02
Lesson = TypeVar("Lesson")


def labels_of(rows: list[Row]) -> dict[str, Any]:
    seen = {(row.does, row.detail.rstrip("+")) for row in rows}
    does = sorted({each for each, _ in seen})
    groups = [{detail for name, detail in seen if name == each} for each in does]
    # Deeds that share a detail share them all: any question can be put to anybody.
    takes = [set().union(*(g for g in groups if g & own - {"-"}), own) for own in groups]
    words = defaultdict[str, set[str]](set)
    for row in (row for row in rows if row.does in QUESTIONS):
        words[row.detail.rstrip("+")] |= keywords(row.text)
    return {
        "does": does,
        "details": sorted({detail for _, detail in seen}),
        "takes": dict(zip(does, map(sorted, takes), strict=True)),
        "words": {detail: sorted(found) for detail, found in words.items()},
    }


class StoryNetwork(nn.Module):
    def __init__(self, does: int, details: int) -> None:
        super().__init__()
        self.encoder = pretrained(BASE)
        width, self._sizes = self.encoder.config.hidden_size, [does, details, 2]
        self.heads = nn.ModuleList(
            [
                nn.Linear(2 * width, sum(self._sizes)),
                nn.Linear(width, len(TYPES) + 1 + len(ROLES)),
                nn.Embedding.from_pretrained(torch.zeros(2, width), freeze=False),
                nn.Linear(width, sum(self._sizes)),
            ]
        )

    def forward(self, ids: Tensor, halves: Tensor, capitals: Tensor) -> tuple[Tensor, ...]:
        real = (ids != 0).long()
        given = self.encoder.embeddings.word_embeddings(ids) + self.heads[2](capitals)
        read = self.encoder(inputs_embeds=given, token_type_ids=halves, attention_mask=real)
        tokens = read.last_hidden_state.float()
        mean = (tokens * real[..., None]).sum(1) / real.sum(1, keepdim=True)
        whole = self.heads[0](torch.cat([tokens[:, 0], mean], -1))
        # One telling word, such as the verb, is enough to decide.
        whole = whole + (self.heads[3](tokens) + RULED_OUT * (1 - real[..., None])).amax(1)
        return *whole.split(self._sizes, -1), self.heads[1](tokens)


def wanted_marks(row: Row, read: Encoding) -> Iterator[list[int]]:
    """For each token: its type, whether it opens a mark, and its roles."""
    marks = list(row.marks)
    for start, end in read.offsets:
        span, kind, roles = next((m for m in marks if start in m[0]), (range(0), TYPES[0], ""))
        opens = bool(span) and start == span.start
        yield [TYPES.index(kind) if end else UNMARKED, opens, *(each in roles for each in ROLES)]


class Teacher:
    def __init__(self, network: StoryNetwork, known: dict[str, Any]) -> None:
        self._network, self._known = network, known
        self._tokenizer = Tokenizer.from_file(str(RULES / "encoder" / TOKENIZER))
        self._tokenizer.enable_padding()

    def _run(self, texts: Sequence[tuple[str, ...]]) -> tuple[list[Encoding], list[Tensor]]:
        read = self._tokenizer.encode_batch([each if each[1:] else each[0] for each in texts])
        given = [(r.ids, r.type_ids, capitals(r, *t)) for r, t in zip(read, texts, strict=True)]
        return read, list(self._network(*torch.tensor(given).unbind(1)))

    def of_pairs(self, pairs: list[Pair]) -> Tensor:
        _, (_, _, flags, _) = self._run([(each.question, each.told) for each in pairs])
        wanted = torch.tensor([float(each.settles) for each in pairs])
        return 3 * binary_cross_entropy_with_logits(flags[:, 1], wanted)

    def of_lines(self, rows: list[Row]) -> Tensor:
        read, (does, details, flags, marks) = self._run([(each.text,) for each in rows])
        known = self._known
        barred = [[d not in known["takes"][row.does] for d in known["details"]] for row in rows]
        deed = torch.tensor([known["does"].index(row.does) for row in rows])
        detail = torch.tensor([known["details"].index(row.detail.rstrip("+")) for row in rows])
        again = torch.tensor([float(row.detail.endswith("+")) for row in rows])
        wanted = torch.tensor([list(wanted_marks(*each)) for each in zip(rows, read, strict=True)])
        types, is_marked = wanted[..., 0], wanted[..., 0] > 0
        typing = cross_entropy(marks[..., : len(TYPES)].transpose(1, 2), types, reduction="sum")
        roles = binary_cross_entropy_with_logits(
            marks[is_marked][:, len(TYPES) :], wanted[is_marked][:, 1:].float(), reduction="sum"
        )
        return (
            2 * cross_entropy(does, deed, label_smoothing=SMOOTHING)
            + 2 * cross_entropy(details + RULED_OUT * torch.tensor(barred), detail)
            + binary_cross_entropy_with_logits(flags[:, 0], again)
            + 0.25 * (typing + roles) / len(rows)
        )


def batched(lessons: list[Lesson], lengths: list[int], dice: Random) -> list[list[Lesson]]:
    """Of like length, so that little is padding."""
    order = sorted(range(len(lessons)), key=lambda at: lengths[at] + 8 * dice.random())
    return [[lessons[at] for at in order[n : n + BATCH]] for n in range(0, len(order), BATCH)]


def arguments(about: str | None, epochs: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("--epochs", type=int, default=epochs)
    parser.add_argument("--output", type=Path, default=RULES / "encoder")
    return parser.parse_args()


def main() -> None:
    given, dice = arguments(__doc__, EPOCHS), Random(SEED)
    torch.manual_seed(SEED)
    scenes = scenes_in(sorted(RULES.glob("examples/scenes/*.tsv")))
    known, lessons = labels_of([row for scene in scenes for row in scene]), Lessons(scenes, dice)
    (given.output / STORY_LABELS).write_text(json.dumps(known) + "\n", "utf-8")
    network = StoryNetwork(len(known["does"]), len(known["details"]))
    teacher = Teacher(network, known)

    def epoch() -> list[Any]:
        rows, pairs = list(lessons.lines()), list(lessons.pairs())
        lines = batched(rows, [len(each.text) for each in rows], dice)
        twos = batched(pairs, [len(each.question + each.told) for each in pairs], dice)
        work = [*((teacher.of_lines, b) for b in lines), *((teacher.of_pairs, b) for b in twos)]
        return dice.sample(work, len(work))

    def losses() -> Iterator[Tensor]:
        return (loss(batch) for loss, batch in epoch())

    for _ in fit(network.encoder, network.heads, losses, given.epochs, len(epoch())):
        inputs = ("ids", "halves", "capitals")
        export(network, given.output / STORY_MODEL, inputs, ("does", "details", "flags"), ["marks"])


if __name__ == "__main__":
    main()
