"""A small network that reads phonemes off Whisper's encoder, trained with CTC."""

from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

Example = tuple[list[int], np.ndarray]  # Phonemes, and the encoder's states.
WIDTH, BLOCKS, BATCH, RATE = 192, 2, 32, 3e-3


class Network(nn.Module):
    def __init__(self, states: Tensor, phonemes: int) -> None:
        super().__init__()
        self.centre, self.spread = states.mean(0), states.std(0)
        self.first = nn.Sequential(
            nn.Dropout1d(0.15),
            nn.Conv1d(states.shape[1], WIDTH, 1),
            nn.GELU(),
            nn.Conv1d(WIDTH, WIDTH, 4, stride=2, padding=1),
            nn.BatchNorm1d(WIDTH),
            nn.GELU(),
        )
        self.blocks = nn.ModuleList(
            nn.Sequential(
                nn.Dropout(0.2),
                nn.Conv1d(WIDTH, WIDTH, 5, padding=2),
                nn.BatchNorm1d(WIDTH),
                nn.GELU(),
            )
            for _ in range(BLOCKS)
        )
        self.last = nn.Sequential(nn.Dropout(0.2), nn.Conv1d(WIDTH, phonemes + 1, 1))

    def forward(self, states: Tensor) -> Tensor:
        hidden = self.first(((states - self.centre) / self.spread).transpose(1, 2))
        for block in self.blocks:
            hidden = hidden + block(hidden)
        scores: Tensor = self.last(hidden).transpose(1, 2).log_softmax(-1)
        return scores


def trained(examples: list[Example], phonemes: int, epochs: int) -> Network:
    torch.manual_seed(0)
    sample = torch.from_numpy(np.concatenate([states for _, states in examples[::20]])).float()
    network, dice = Network(sample, phonemes), Random(0)
    optimiser = torch.optim.AdamW(network.parameters(), RATE, weight_decay=0.1)
    steps = epochs * -(-len(examples) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, RATE, total_steps=steps, pct_start=0.1
    )
    for epoch in range(epochs):
        order = sorted(examples, key=lambda each: len(each[1]) + dice.uniform(0, 4))
        batches, total = [order[at : at + BATCH] for at in range(0, len(order), BATCH)], 0.0
        for batch in dice.sample(batches, len(batches)):
            states = pad_sequence([torch.from_numpy(s).float() for _, s in batch], batch_first=True)
            loss = nn.functional.ctc_loss(
                network(states).transpose(0, 1),
                torch.tensor([each for said, _ in batch for each in said]),
                [len(each) // 2 for _, each in batch],
                [len(said) for said, _ in batch],
                zero_infinity=True,
            )
            optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch + 1}: {total / len(batches):.3f}", flush=True)
    return network.eval()


def export(network: Network, file: Path) -> None:
    example = (torch.zeros(1, 50, len(network.centre)),)
    names = {"input_names": ["states"], "dynamic_axes": {"states": {1: "frames"}}}
    torch.onnx.export(network, example, file, dynamo=False, **names)  # type: ignore[arg-type]
