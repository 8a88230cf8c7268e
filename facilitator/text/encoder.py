"""The small sentence model that ships with the game. `python -m training` rebuilds it."""

from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING

from facilitator.text.words import STRAIGHT

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

FOLDER = files("facilitator_rules") / "encoder"
MODEL, TOKENIZER, LABELS = "model.onnx", "tokenizer.json", "labels.json"
WINDOW, OVERLAP = 80, 24  # In tokens. A longer line is read in windows.


@cache
def loaded() -> tuple["Tokenizer", "InferenceSession"]:
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()
    tokenizer = Tokenizer.from_str((FOLDER / TOKENIZER).read_text("utf-8"))
    tokenizer.enable_truncation(WINDOW, stride=OVERLAP)
    options = onnxruntime.SessionOptions()
    # One thread gives the same answer every time, and leaves the other cores to speech.
    options.intra_op_num_threads, options.enable_cpu_mem_arena = 1, False
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(str(FOLDER / MODEL), options, ["CPUExecutionProvider"])
    return tokenizer, session


@lru_cache(maxsize=256)
def care_chances(text: str) -> list[list[float]]:
    """For each window, the chances that it is ordinary, real distress, and narrated self-harm."""
    import numpy as np

    tokenizer, session = loaded()
    first = tokenizer.encode(text.translate(STRAIGHT))
    windows = (first, *first.overflowing)
    odds = (np.exp(session.run(["care"], {"ids": [each.ids]})[0][0]) for each in windows)
    return [(each / each.sum()).tolist() for each in odds]
