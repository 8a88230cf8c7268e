"""The small sentence model that ships with the game. `python -m training` rebuilds it."""

import json
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from facilitator.text.words import STRAIGHT

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

Array: TypeAlias = "NDArray[np.float32]"
FOLDER = files("facilitator_rules") / "encoder"
MODEL, TOKENIZER, LABELS = "model.onnx", "tokenizer.json", "labels.json"
WINDOW, OVERLAP = 80, 24  # In tokens. A longer line is read in windows.
OUTSIDE, BEGINS, INSIDE = range(3)  # Where a token stands to a slot.


class Scores(NamedTuple):
    care: list[Array]  # Logits, for each window.
    meaning: Array  # A unit vector.
    spans: list[tuple[int, int]]  # Where each token is in the text. The rest have a row for each.
    opens: Array
    labels: Array
    bounds: Array
    slots: Array


@cache
def vocabulary() -> dict[str, Any]:
    """The `labels` and `slots`; the labels of each of the `moments`; the slots each `takes`."""
    return dict(json.loads((FOLDER / LABELS).read_text("utf-8")))


@cache
def loaded(model: str = MODEL) -> tuple["Tokenizer", "InferenceSession"]:
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()
    tokenizer = Tokenizer.from_str((FOLDER / TOKENIZER).read_text("utf-8"))
    tokenizer.enable_truncation(WINDOW, stride=OVERLAP)
    options = onnxruntime.SessionOptions()
    # One thread gives the same answer every time, and leaves the other cores to speech.
    options.intra_op_num_threads, options.enable_cpu_mem_arena = 1, False
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(str(FOLDER / model), options, ["CPUExecutionProvider"])
    return tokenizer, session


def chances(logits: Array) -> list[float]:
    import numpy as np

    odds = np.exp(logits - logits.max())
    return list(map(float, odds / odds.sum()))


@lru_cache(maxsize=64)
def scored(text: str) -> Scores:
    """One pass serves care and every seat's reading."""
    import numpy as np

    tokenizer, session = loaded()
    first = tokenizer.encode(text.translate(STRAIGHT))
    windows, half = (first, *first.overflowing), OVERLAP // 2
    care, meanings, spans, rows = [], [], [], []
    for window in windows:
        harm, meaning, *marks = (each[0] for each in session.run(None, {"ids": [window.ids]}))
        # Each token is taken from the window in which it is furthest from an edge.
        own = slice(1 + half * (window is not first), -1 - half * (window is not windows[-1]))
        care.append(harm)
        meanings.append(meaning / np.linalg.norm(meaning))
        spans += window.offsets[own]
        rows.append([each[own] for each in marks])
    return Scores(care, meanings[0], spans, *map(np.concatenate, zip(*rows, strict=True)))
