"""Examples as tensors, and how far the network is from getting them right."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from facilitator.text.encoder import BEGINS, INSIDE, OUTSIDE
from facilitator.text.words import STRAIGHT
from training.examples import CARE, Example
from training.network import Network

BATCH, UNMARKED, RULED_OUT = 32, -100, -1e4


def batches(examples: list[Example], tokenizer: Tokenizer, dice: Random) -> list[list[Example]]:
    """Of like length, so that little is padding."""
    ordered = sorted(
        examples, key=lambda each: len(tokenizer.encode(each.text).ids) + 2 * dice.random()
    )
    found = [ordered[at : at + BATCH] for at in range(0, len(ordered), BATCH)]
    return dice.sample(found, len(found))


class Teacher:
    def __init__(self, tokenizer: Tokenizer, known: dict[str, Any]) -> None:
        self._tokenizer, self._labels, self._slots = tokenizer, known["labels"], known["slots"]
        self._moments = list(known["moments"])
        self._at_moment = self._masks(known["moments"], self._labels)
        self._of_label = self._masks(known["takes"], self._slots)

    @staticmethod
    def _masks(allowed: dict[str, list[str]], names: list[str]) -> Tensor:
        return RULED_OUT * torch.tensor([[n not in row for n in names] for row in allowed.values()])

    def _marks(self, example: Example, spans: list[tuple[int, int]]) -> Iterator[list[float]]:
        """For each token: opens a part, label, bound, slot, its share of its part, and the part."""
        owner = [at for at, piece in enumerate(example.pieces) for _ in piece.text]
        part = [sum(each.opens for each in example.pieces[: at + 1]) for at in range(owner[-1] + 1)]
        owners = [owner[start] if end and example.moment else None for start, end in spans]
        sizes = Counter(part[at] for at in owners if at is not None)
        for before, at in zip([None, *owners], owners, strict=False):
            if at is None:
                yield [0, UNMARKED, UNMARKED, UNMARKED, 0, -1]
                continue
            piece = example.pieces[at]
            yield [
                before is not None and part[before] != part[at],
                self._labels.index(piece.label),
                OUTSIDE if not piece.slot else INSIDE if before == at else BEGINS,
                self._slots.index(piece.slot) if piece.slot else UNMARKED,
                1 / sizes[part[at]],
                part[at],
            ]

    def loss(self, network: Network, batch: list[Example]) -> Tensor:
        read = self._tokenizer.encode_batch([each.text.translate(STRAIGHT) for each in batch])
        marks = torch.tensor(
            [list(self._marks(e, r.offsets)) for e, r in zip(batch, read, strict=True)]
        )
        with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
            found = network(torch.tensor([each.ids for each in read]))
        care, _, opens, labels, bounds, slots = (each.float() for each in found)
        label, bound, slot = marks[..., 1:4].long().unbind(-1)
        moments = [self._moments.index(each.moment or self._moments[0]) for each in batch]
        labels = labels + self._at_moment[moments][:, None]
        slots = slots + self._of_label[label.clamp(min=0)]

        def each_token(logits: Tensor, wanted: Tensor) -> Tensor:
            return cross_entropy(logits.transpose(1, 2), wanted, reduction="none")

        cuts = binary_cross_entropy_with_logits(opens[..., 0], marks[..., 0], reduction="none")
        # A part is read by the mean of its tokens, and so it is taught as a whole too.
        share, part = marks[..., 4], marks[..., 5]
        together = (part[:, :, None] == part[:, None, :]) * share[:, None, :]
        marking = (
            (each_token(labels, label) + each_token(together @ labels, label)) * share
            + 0.3 * (cuts * (label >= 0) + each_token(bounds, bound))
            + 0.3 * each_token(slots, slot)
        )
        wanted = torch.tensor([CARE.index(each.care) for each in batch])
        return 1.5 * cross_entropy(care, wanted, label_smoothing=0.01) + marking.sum() / len(batch)
