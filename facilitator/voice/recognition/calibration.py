"""From a model's evidence to chances. training/hearing.py fits these for each model."""

import json
from dataclasses import dataclass
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
FOLDER = "hearing"
FITTED = files("facilitator_rules").joinpath(FOLDER)


@dataclass(frozen=True)
class Scorer:
    """A network of one hidden layer, beside a straight line. It gives each row its log odds."""

    centre: Numbers
    spread: Numbers
    straight: Numbers
    inner: Numbers
    outer: Numbers

    def scaled(self, rows: Numbers) -> Numbers:
        """With a last column of ones."""
        inside = np.clip((rows - self.centre) / self.spread, -4, 4)
        return np.concatenate([inside, np.ones_like(inside[..., :1])], axis=-1)

    def odds(self, rows: Numbers) -> Numbers:
        scaled = self.scaled(rows)
        return scaled @ self.straight + np.tanh(scaled @ self.inner) @ self.outer

    def chances(self, rows: list[list[float]]) -> list[float]:
        """At most one row is right. That none is has log odds of nought."""
        odds = self.odds(np.array(rows))
        return [float(each) for each in np.exp(odds - np.logaddexp.reduce([0, *odds]))]


@dataclass(frozen=True)
class Calibration:
    speech: Scorer  # That anybody spoke.
    written: Scorer  # That a command which the model wrote by itself is right.
    rivals: Scorer


def calibration_of(model: str) -> tuple[Calibration, bool]:
    """Also whether it is the model's own. If not, it was fitted to all the known ones at once."""
    own = FITTED.joinpath(f"{model}.json")
    file = own if own.is_file() else FITTED.joinpath("any.json")
    scorers = {
        name: Scorer(**{part: np.array(values) for part, values in parts.items()})
        for name, parts in json.loads(file.read_text("utf-8")).items()
    }
    return Calibration(**scorers), own.is_file()
