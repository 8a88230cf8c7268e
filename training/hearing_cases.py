"""What is said to a speech model in order to calibrate it. Only tuning voices speak here."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.voice.talk import turns
from benchmarks.voice.wordings import DATA, ONE_WORD, wordings
from facilitator.reading.sayings import everyday_words, examples
from facilitator.text.phonemes import likeness
from facilitator.text.words import as_sentence, sentences, words
from facilitator.voice.audio.samples import RATE, Samples
from testkit.voice.moments import MOMENTS
from testkit.voice.noises import NOISES
from testkit.voice.real import Random, Recordings, padded, talked_over
from testkit.voice.synthetic import TUNING_VOICES, in_room, say
from training.phoneme_clips import STRANGERS

MOST_WORDS, STORY_LINES, LONE_WORDS, NEAR_MISSES = 5, 200, 200, 120
LONGEST, NEIGHBOURS, ALL_BUT_THE_SAME = 7, 16, 0.82
SENTENCES = 260
KEY_WORDS = {
    **dict.fromkeys(("difficult", "perilous", "both"), ("play", "that's {}")),
    **dict.fromkeys(("undo", "X-card", "repeat"), ("play", "{} that")),
    "pause": ("play", "{} the game"),
    **dict.fromkeys(("accept", "refuse"), ("choice", "I {}")),
    "ritual": ("choice", "this is a {}"),
}
# Most talk is heard in free play.
TALK_MOMENTS = ("play", "choice", "play", "framing", "play", "dice", "play", "stakes", "functions")


class Case(NamedTuple):
    kind: str
    moment: str
    said: str  # Nothing, for noise.
    sound: Samples
    pause_word: str = ""


def voices() -> Iterator[str]:
    """Mostly those that the phoneme model has not met, as it has not met any player."""
    for known in cycle([each for each in TUNING_VOICES if each not in STRANGERS]):
        yield from (*STRANGERS, *STRANGERS, *STRANGERS, known)


def unlisted() -> list[tuple[str, str]]:
    """Wordings that are in no phrase or example, as most of a real table's are."""

    def rows(name: str) -> list[list[str]]:
        lines = (DATA / f"{name}-tuning.tsv").read_text("utf-8").splitlines()
        return [line.split("\t") for line in lines if not line.startswith("#")]

    found = [("play", said) for _, said in rows("calls")]
    found += [
        (moment, line.partition(": ")[2])
        for moment, line, meaning in rows("natural")
        if moment in MOMENTS and meaning.startswith("/")
    ]
    known = everyday_words() | {"perilous"}
    return [e for e in found if 1 < len(words(e[1])) <= LONGEST and known.issuperset(words(e[1]))]


def commands(real: Recordings, random: Random) -> Iterator[Case]:
    voice, others = voices(), cycle(real.sentences())
    for moment, said, _ in wordings("tuning"):
        for _ in range(3):
            yield Case("commands", moment, said, in_room(say(said, next(voice)), random))
        yield Case("quiet room", moment, said, padded(say(said, next(voice)), random))
        sound = padded(say(said, next(voice)), random)
        yield Case("talked over", moment, said, talked_over(sound, next(others), random))
    for moment, said in unlisted():
        for room in (in_room, padded):
            yield Case("unlisted", moment, said, room(say(said, next(voice)), random))
    for take, (moment, said, _) in product(range(20), ONE_WORD):
        room = in_room if take % 4 else padded
        yield Case("one word", moment, said, room(say(said, next(voice), take), random))


def people(real: Recordings, random: Random) -> Iterator[Case]:
    for said, sound in real.words() + real.digits():
        asked = "choice" if said in ("yes", "no", "stop") else "dice"
        yield Case("real answers", asked, said, padded(sound, random))
        yield Case("real answers", asked, said, real.in_kitchen(sound, random))
        yield Case("real talk", "play", said, padded(sound, random))
    for said, sound in real.keywords():
        yield Case("pause word", "play", said, real.in_kitchen(sound, random), said)
        yield Case("real talk", "play", said, real.in_kitchen(sound, random))
    for sound in real.sentences():
        yield Case("real talk", "play", "A coffee.", padded(sound, random))


def talk(data: Path, random: Random) -> Iterator[Case]:
    def short(lines: list[str]) -> list[str]:
        return [each for each in lines if 0 < len(each.split()) <= MOST_WORDS]

    overheard = turns(data, tuning=True)
    near = re.sub(r"\[.*?\]|\(.*?\)", "", (data / "near-misses.txt").read_text("utf-8"))
    story = short(
        [e for (label, _), found in examples().items() if label == "story" for e in found]
    )
    common = Counter(each for line in story for each in words(line) if each.isalpha())
    lines = [
        *short(overheard),
        *short(near.splitlines())[:NEAR_MISSES],
        *story[:: len(story) // STORY_LINES],
        *(f"{each.title()}." for each, _ in common.most_common(LONE_WORDS + 30)[30:]),
    ]
    spoken = (line.replace('"', "") for line in lines if re.search("[A-Za-z]", line))
    for said, voice, moment in zip(spoken, voices(), cycle(TALK_MOMENTS)):
        room = in_room if random.random() < 0.65 else padded
        yield Case("talk", moment, said, room(say(said, voice), random))


def neighbours(random: Random) -> Iterator[Case]:
    """Everyday words that sound nearly like a command, and are none."""
    vocabulary, voice = (
        sorted(each for each in everyday_words() if each.isalpha()),
        cycle(TUNING_VOICES),
    )
    for key, (moment, frame) in KEY_WORDS.items():
        apart = (each for each in vocabulary if likeness(key, each) < ALL_BUT_THE_SAME)
        for near in sorted(apart, key=lambda each: -likeness(key, each))[:NEIGHBOURS]:
            for said, room in (
                (near, padded),
                (frame.format(near), random.choice([padded, in_room])),
            ):
                yield Case(
                    "near talk",
                    moment,
                    as_sentence(said),
                    room(say(as_sentence(said), next(voice)), random),
                )


def noises(real: Recordings, random: Random) -> Iterator[Case]:
    for seconds in (1, 2, 3, 2, 1, 5) * 4:
        made = [make(seconds, random) for make in NOISES.values()]
        for sound in (*made, 0.05 * real.kitchen(seconds * RATE, random)):
            yield Case("noise", str(random.choice(["play", "choice", "dice"])), "", sound)


def clatter_and_words(real: Recordings, random: Random) -> Iterator[Case]:
    """What is likeliest to be taken for a lone "Both", or to end a pause."""
    for said, sound in real.words():
        yield Case("real talk", "play", said, in_room(sound, random))
        yield Case("real talk", "play", said, real.in_kitchen(sound, random))
    for seconds in (1.0, 1.5, 2.0) * 20:
        yield Case("noise", "paused", "", 0.05 * real.kitchen(round(seconds * RATE), random))


def longer_talk(data: Path, random: Random) -> Iterator[Case]:
    """Whole sentences, in which some word can always be mended into a command."""
    told = (each for turn in turns(data, tuning=True) for each in sentences(turn))
    longer = [each.replace('"', "") for each in told if MOST_WORDS < len(words(each)) <= 11]
    for said, voice in zip(longer[:SENTENCES], voices(), strict=False):
        yield Case("talk", "play", said, in_room(say(said, voice), random))


def cases(data: Path) -> Iterator[Case]:
    real, random = Recordings(data, tuning=True), np.random.default_rng(3)
    yield from commands(real, random)
    yield from people(real, random)
    yield from noises(real, random)
    yield from talk(data, random)
    yield from neighbours(random)
    yield from clatter_and_words(real, random)
    yield from longer_talk(data, random)
