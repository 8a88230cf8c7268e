"""Fits a Whisper model's calibration, and writes it to rules/hearing/. It needs no PyTorch.

python -m training.hearing --data DIR MODEL...

MODEL:N uses only every Nth case, for a slow model. Models with no phoneme model give the same kind
of evidence, so each of them also learns a little from the others, and any.json from them all.
"""

import argparse
import asyncio
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from facilitator.table.hearing import Hypothesis, Intention, Verdict, judge
from facilitator.text.phonemes import likeness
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
TALK_COUNTS, NOISE_COUNTS, OTHERS_COUNT = 1.5, 6.0, 0.1
HIDDEN, FOLDS = 12, 4


class Lesson(NamedTuple):
    kind: str
    said: str
    written: str
    meant: Intention | None
    speech: list[float]
    as_written: list[float] | None  # Only if the written words are a command.
    rivals: dict[str, list[float]]
    intentions: dict[str, Intention | None]
    weight: float = 1.0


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


def is_right(lesson: Lesson, text: str) -> bool:
    """The reader may take the very same words another way for their commas alone."""
    is_alike = lesson.intentions[text] == lesson.meant or likeness(text, lesson.said) > 0.97
    return bool(lesson.meant) and is_alike


def calibrated(known: list[Lesson]) -> Calibration:
    speech, written, rivals = list[Choice](), list[Choice](), list[Choice]()
    for each in known:
        weight, is_speech = each.weight * (1 if each.meant else TALK_COUNTS), bool(each.said)
        if each.written:
            speech.append(
                Choice([each.speech], [is_speech], each.weight * (1 if is_speech else NOISE_COUNTS))
            )
        # Talk that was heard well, and that the reader takes for a command, is no mishearing.
        if not each.meant and each.as_written and likeness(each.written, each.said) > 0.9:
            continue
        if each.as_written:
            written.append(Choice([each.as_written], [is_right(each, each.written)], weight))
        # What is no command is as good as talk, since the table would take it as such.
        if texts := [text for text in each.rivals if each.intentions[text]]:
            right = [is_right(each, text) for text in texts]
            rivals.append(Choice([each.rivals[text] for text in texts], right, weight))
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
    done = "acted" if verdict is Verdict.ACT else "asked"
    return f"{done} {'rightly' if is_right(lesson, text) else 'wrongly'}"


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


def thinned(given: Iterable[Case], every: int) -> Iterator[Case]:
    """Noise is scarce, and it is where models differ most."""
    steps = {True: every, False: -(-every // 5)}
    return (case for at, case in enumerate(given) if at % steps[bool(case.said)] == 0)


def save_all(by_model: dict[str, list[Lesson]]) -> None:
    alike = {n: k for n, k in by_model.items() if not (RULES / FOLDER / f"{n}.onnx").exists()}
    for name, known in by_model.items():
        others = (e for other, theirs in alike.items() if other != name for e in theirs)
        lent = [each._replace(weight=OTHERS_COUNT) for each in others if name in alike]
        save(name, known + lent)
    if len(alike) > 1:
        save("any", [each for known in alike.values() for each in known])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", help="names or folders")
    parser.add_argument("--data", type=Path, required=True)
    given, by_model = parser.parse_args(), {}
    for model in given.models:
        name, _, every = model.partition(":")
        recognizer, chosen = local_recognizer(name), thinned(cases(given.data), int(every or 1))
        by_model[recognizer.whisper.name] = known = list(lessons(recognizer, chosen))
        report(known)
    save_all(by_model)


if __name__ == "__main__":
    main()
