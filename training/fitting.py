"""The loop that fine-tunes each model."""

from collections.abc import Callable, Iterable, Iterator

import torch
from torch import Tensor, nn

RATE, HEAD_RATE, WARM_UP = 2e-4, 2e-3, 0.06


def quickly(losses: Iterable[Tensor]) -> Iterator[Tensor]:
    """Three times as fast on a processor that has bfloat16, and far slower on any other."""
    coming, has_it = iter(losses), torch.cpu._is_avx512_bf16_supported()
    while True:
        with torch.autocast("cpu", enabled=has_it):
            loss = next(coming, None)
        if loss is None:
            return
        yield loss


def fit(
    encoder: nn.Module,
    heads: nn.Module,
    losses: Callable[[], Iterable[Tensor]],
    epochs: int,
    batches: int,
    rate: float = RATE,
) -> Iterator[None]:
    """Stops after each epoch, in which `losses` gives about so many batches."""
    groups, steps = [(encoder, rate), (heads, HEAD_RATE)], epochs * batches
    optimiser = torch.optim.AdamW(
        [{"params": part.parameters(), "lr": lr} for part, lr in groups], fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser,
        lambda step: max(0, min((step + 1) / WARM_UP, (steps - step) / (1 - WARM_UP))) / steps,
    )
    for epoch in range(1, epochs + 1):
        encoder.train()
        seen = []
        for loss in quickly(losses()):
            loss.backward()
            nn.utils.clip_grad_norm_([*encoder.parameters(), *heads.parameters()], 1)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            seen.append(loss.item())
        print(f"epoch {epoch}: loss {sum(seen) / len(seen):.3f}", flush=True)
        yield
