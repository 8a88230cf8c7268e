"""Fits a `Scorer` to choices: which of these rows is right, if any?"""

from typing import NamedTuple

import numpy as np

from facilitator.voice.recognition.calibration import Scorer

STEPS, RATE = 300, 0.04
STRAIGHT_DECAY, HIDDEN_DECAY = 0.5, 8.0


class Choice(NamedTuple):
    rows: list[list[float]]
    right: list[bool]
    weight: float


def fit(choices: list[Choice], hidden: int) -> Scorer:
    """Adam, on the log of the chance that is given to all the right answers together."""
    rows = np.array([row for each in choices for row in each.rows], float)
    owner = np.repeat(np.arange(len(choices)), [len(each.rows) for each in choices])
    right = np.concatenate([each.right for each in choices])
    is_none, weight = np.array([(not any(each.right), each.weight) for each in choices]).T
    random, width = np.random.default_rng(0), rows.shape[1] + 1
    parts = [np.zeros(width), random.normal(0, 0.2, (width, hidden)), random.normal(0, 0.2, hidden)]
    scorer = Scorer(rows.mean(axis=0), rows.std(axis=0) + 0.01, *parts)
    scaled, (straight, inner, outer) = scorer.scaled(rows), parts
    means, squares = ([np.zeros_like(each) for each in parts] for _ in range(2))
    for step in range(1, STEPS + 1):
        layer = np.tanh(scaled @ inner)
        odds = np.exp(np.clip(scaled @ straight + layer @ outer, -30, 30))
        every, wanted = 1 + np.bincount(owner, odds), is_none + np.bincount(owner, odds * right)
        error = weight[owner] * odds * (1 / every[owner] - right / wanted[owner])
        slopes = (
            scaled.T @ error + STRAIGHT_DECAY * straight,
            scaled.T @ (error[:, None] * outer * (1 - layer**2)) + HIDDEN_DECAY * inner,
            layer.T @ error + HIDDEN_DECAY * outer,
        )
        for part, slope, mean, square in zip(parts, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            part -= RATE * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
    return scorer
