"""Fits a Whisper model's calibration, and writes it to rules/hearing/. It needs no PyTorch.

python -m training.hearing --data DIR MODEL... [--every N]

With several models, it also fits them all at once, for models that have no file of their own.
"""

import argparse
import asyncio
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from facilitator.table.hearing import Hypothesis, Intention, Verdict, judge
from facilitator.voice.audio.cutter import Utterance
from facilitator.voice.audio.ear import Ear
from facilitator.voice.audio.foreground import foreground
from facilitator.voice.audio.samples import Samples
from facilitator.voice.recognition.calibration import FOLDER, Calibration
from facilitator.voice.recognition.local import LocalRecognizer
from facilitator.voice.recognition.rivals import nearness
from facilitator.voice.turns.joining import Turns
from facilitator.voice.turns.understanding import NO_NEED_TO_WEIGH, tidy
from testkit.voice.moments import Clips, local_recognizer, room_at
from training.choices import Choice, fit
from training.hearing_cases import Case, cases

RULES = Path(__file__).parents[1] / "rules"
# A table says far more that is no command than these cases do.
TALK_COUNTS, HIDDEN, FOLDS = 1.5, 12, 4


class Lesson(NamedTuple):
    kind: str
    said: str
    written: str
    meant: Intention | None
    speech: list[float]
    as_written: list[float] | None  # Only if the written words are a command.
    rivals: dict[str, list[float]]
    intentions: dict[str, Intention | None]


@cache
def turns_at(moment: str, pause_word: str) -> Turns:
    return Turns(asyncio.run(room_at(moment, pause_word=pause_word)))


def as_cut(case: Case) -> Samples | None:
    """Noise is heard whole, as it would be if it had got past the voice detector."""
    if not case.said:
        return case.sound
    cut = Ear(Clips([case.sound]), 2.5).sounds()
    found = [each.audio for each in cut if isinstance(each, Utterance) and not each.tentative]
    if not found:
        return None
    audio = max(found, key=lambda each: float(np.square(each).sum()))
    return audio[slice(*loud)] if (loud := foreground(audio)) else audio


def lessons(recognizer: LocalRecognizer, given: Iterable[Case]) -> Iterator[Lesson]:
    for case in given:
        if (audio := as_cut(case)) is None:
            continue
        turns = turns_at(case.moment, case.pause_word)
        hints = turns.hints()
        heard, encoded = recognizer.transcribe(audio, hints)

        def intention(text: str, turns: Turns = turns) -> Intention | None:
            tidied = tidy(text, turns.hearing.hints())
            return turns.intention(tidied) if tidied else None

        is_command = bool(encoded and intention(heard.text))
        rivals = recognizer.rival_rows(heard, encoded, is_command=is_command) if encoded else {}
        # The reader would take some talk for a command. It is one only in a known wording.
        is_meant = not case.kind.endswith("talk") or nearness(case.said, hints.sayings) > 0.95
        yield Lesson(
            case.kind,
            case.said,
            heard.text,
            intention(case.said) if is_meant else None,
            heard.of_speech,
            heard.of_written if is_command else None,
            rivals,
            {text: intention(text) for text in rivals},
        )


def calibrated(known: list[Lesson]) -> Calibration:
    speech, written, rivals = list[Choice](), list[Choice](), list[Choice]()
    for each in known:
        weight = 1 if each.meant else TALK_COUNTS
        # What is no command is as good as talk, since the table would take it as such.
        right = [each.intentions[text] == each.meant for text in each.rivals]
        if each.written:
            is_speech = bool(each.said)
            speech.append(Choice([each.speech], [is_speech], not is_speech, 1 if is_speech else 3))
        if each.as_written:
            is_right = each.intentions[each.written] == each.meant
            written.append(Choice([each.as_written], [is_right], not is_right, weight))
        if each.rivals:
            is_none = not (each.meant and any(right))
            right = [bool(each.meant and is_right) for is_right in right]
            kept = [at for at, text in enumerate(each.rivals) if each.intentions[text]]
            rows = list(each.rivals.values())
            if kept:
                rivals.append(
                    Choice([rows[at] for at in kept], [right[at] for at in kept], is_none, weight)
                )
    return Calibration(fit(speech, 3), fit(written, 0), fit(rivals, HIDDEN))


def outcome(calibration: Calibration, lesson: Lesson) -> str:
    (sure,) = calibration.written.chances([lesson.as_written]) if lesson.as_written else [0.0]
    heard = [Hypothesis(lesson.written, sure)]
    if sure < NO_NEED_TO_WEIGH and lesson.rivals:
        chances = calibration.rivals.chances(list(lesson.rivals.values()))
        heard = list(map(Hypothesis, lesson.rivals, chances))
    verdict, text = judge(heard, lesson.intentions.get)
    if verdict is Verdict.NARRATE:
        is_spoken = calibration.speech.chances([lesson.speech])[0] >= 0.5 and lesson.written
        return "missed" if lesson.meant else "talk" if is_spoken else "nothing"
    is_right = lesson.intentions[text] == lesson.meant
    return (
        f"{'acted' if verdict is Verdict.ACT else 'asked'} {'rightly' if is_right else 'wrongly'}"
    )


def cross_checked(known: list[Lesson]) -> Iterator[tuple[Lesson, str]]:
    """Each lesson's outcome, by a calibration that never met its words."""
    folds = {said: at % FOLDS for at, said in enumerate(sorted({each.said for each in known}))}
    fold_of = [folds[each.said] if each.said else at % FOLDS for at, each in enumerate(known)]
    for fold in range(FOLDS):
        calibration = calibrated([e for e, f in zip(known, fold_of, strict=True) if f != fold])
        held_out = (e for e, f in zip(known, fold_of, strict=True) if f == fold)
        yield from ((each, outcome(calibration, each)) for each in held_out)


def save(name: str, known: list[Lesson]) -> None:
    text = json.dumps(asdict(calibrated(known)), default=lambda each: each.round(4).tolist())
    (RULES / FOLDER / f"{name}.json").write_text(f"{text}\n", "utf-8")


def report(known: list[Lesson]) -> None:
    counts = Counter((lesson.kind, result) for lesson, result in cross_checked(known))
    for kind in dict.fromkeys(each.kind for each in known):
        print(kind, {result: n for (of, result), n in sorted(counts.items()) if of == kind})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", help="names or folders")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth case")
    given, everything = parser.parse_args(), list[Lesson]()
    for model in given.models:
        recognizer = local_recognizer(model)
        known = list(lessons(recognizer, islice(cases(given.data), 0, None, given.every)))
        report(known)
        save(recognizer.whisper.name, known)
        everything += known
    if given.models[1:]:
        save("any", everything)


if __name__ == "__main__":
    main()
