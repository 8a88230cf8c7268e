"""Fits the linear model of facilitator/text/spelling.py."""

from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from facilitator.text.spelling import BUCKETS, STEP, features
from training.batches import RULED_OUT
from training.examples import CARE, Example, Variety

EPOCHS, BATCH, RATE = 6, 256, 0.35


def lessons(example: Example) -> Iterator[tuple[str, str, str]]:
    """A text, the outputs that compete for it, and the right one."""
    yield example.text, "care", f"care {example.care}"
    starts = [at for at, piece in enumerate(example.pieces) if piece.opens]
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        part = example.pieces[start:end]
        text, label = "".join(piece.text for piece in part), part[0].label
        yield text, f"moments {example.moment}", f"moments {label}"
        yield from ((p.text, f"takes {label}", f"takes {p.slot}") for p in part if p.slot)


def fit(examples: list[Example], known: dict[str, Any], dice: Random, file: Path) -> None:
    groups = {"care": CARE, "moments": known["labels"], "takes": known["slots"]}
    outputs = [f"{group} {name}" for group, names in groups.items() for name in names]
    contests = {"care": {f"care {name}" for name in CARE}} | {
        f"{group} {key}": {f"{group} {name}" for name in names}
        for group in ("moments", "takes")
        for key, names in known[group].items()
    }
    masks = {
        k: RULED_OUT * torch.tensor([n not in v for n in outputs]) for k, v in contests.items()
    }
    bag = torch.nn.EmbeddingBag(BUCKETS, len(outputs), mode="sum", sparse=True)
    torch.nn.init.zeros_(bag.weight)
    optimiser, variety = (
        torch.optim.Adagrad(bag.parameters(), RATE, initial_accumulator_value=0.003),
        Variety(examples, dice),
    )
    for _ in range(EPOCHS):
        rows = [row for each in examples for row in lessons(variety.of(each))]
        dice.shuffle(rows)
        for at in range(0, len(rows), BATCH):
            texts, contest, right = zip(*rows[at : at + BATCH], strict=True)
            found = list(map(features, texts))
            starts = torch.tensor([0, *accumulate(map(len, found[:-1]))])
            sizes = torch.tensor([[len(each) ** 0.5] for each in found])
            logits = bag(torch.tensor([n for each in found for n in each]), starts) / sizes
            logits = logits + torch.stack([masks[each] for each in contest])
            wanted = torch.tensor(list(map(outputs.index, right)))
            cross_entropy(logits, wanted, reduction="sum").backward()
            optimiser.step()
            optimiser.zero_grad()
    np.save(file, (bag.weight.detach() / STEP).round().clamp(-127, 127).to(torch.int8).numpy())
