"""A line cut into parts, and what the sentence model takes each to be. No rule is asked here."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from facilitator.reading.calls import calls_in
from facilitator.text.encoder import BEGINS, OUTSIDE, chances, scored, vocabulary
from facilitator.text.spelling import FOR_CARE, by_spelling
from facilitator.text.words import QUOTE, STRAIGHT, sentences, words

STORY, ASIDE = "story", "aside"
ENQUIRIES = ("now", "turn", "options", "terms", "recap", "repeat", "card", "sheet", "odds", "stuck")
# Labels that share their chance, since they only differ over how the same thing is done.
KINDS = {
    **dict.fromkeys(("difficult", "perilous", "both"), "call"),
    **dict.fromkeys(ENQUIRIES, "rule"),
    **{"hard": "risky", "lethal": "stakes", "braves": "accept", "balks": "refuse"},
    **{"prepares": "picks", "reject": "choose", "veil": "line"},
}
BY_MEANING, BY_SPELLING = 0.6, 0.9  # The weights of the two models.
LEAN, CUT = 1.5, -1.5  # Logits. All these are fitted as the bars of policy.py are.
# Where an answer is awaited, talk and story are less likely than among the examples.
UNEXPECTED = {
    **{moment: {ASIDE: LEAN} for moment in ("frame", "stakes", "ending", "seek")},
    **{
        m: {ASIDE: LEAN, STORY: LEAN}
        for m in ("choice", "planning", "preparation", "dice", "prices")
    },
}
VERB = re.compile(r"(?<=\w )(?:would|is|are|was|will|might|should) (?!(?:i|we|you|it)\b)")
JOINT = re.compile(r"[,;:] | [-–—] | (?=(?:and|but|so|while|because) )")
MOST_JOINTS, SURE_ALONE, SLOT_DOUBT, FURTHEST = 6, 0.9, 1.5, 6
NAMED_CALL = {"difficult": 2.0, "perilous": 3.0, "both": 0.0}
LOOSE_ENDS = " ,;:-–—"


def kind_of(label: str) -> str:
    return KINDS.get(label, label).partition(".")[0]


class Slot(NamedTuple):
    kind: str
    text: str
    chance: float  # Of its kind.
    after: str  # The rest of its part.


@dataclass(frozen=True)
class Part:
    line: str
    moment: str
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.line[self.start : self.end].strip(LOOSE_ENDS)

    @cached_property
    def _tokens(self) -> list[int]:
        spans = enumerate(scored(self.line).spans)
        return [at for at, (start, _) in spans if self.start <= start < self.end]

    @cached_property
    def odds(self) -> dict[str, float]:
        """Among the labels of the moment."""
        possible, known = vocabulary()["moments"][self.moment], vocabulary()["labels"]
        if not self._tokens:
            return {ASIDE: 1}
        if not words("".join(self.text.translate(STRAIGHT).split(QUOTE)[::2])):
            return {STORY: 1} if words(self.text) else {ASIDE: 1}  # Speech is a character's.
        spelt = by_spelling(self.text)[FOR_CARE:][: len(known)]
        logits = BY_MEANING * scored(self.line).labels[self._tokens].mean(0) + BY_SPELLING * spelt
        for label, doubt in UNEXPECTED.get(self.moment, {}).items():
            logits[known.index(label)] -= doubt
        # No call is made without its word, and two of the three words are seldom said but to call.
        for call in calls_in(self.text):
            logits[known.index(call)] += NAMED_CALL[call]
        return dict(zip(possible, chances(logits[list(map(known.index, possible))]), strict=True))

    @cached_property
    def kinds(self) -> dict[str, float]:
        found = defaultdict[str, float](float)
        for label, chance in self.odds.items():
            found[kind_of(label)] += chance
        return found

    @cached_property
    def kind(self) -> str:
        return max(self.kinds, key=self.kinds.__getitem__)

    @property
    def chance(self) -> float:
        return self.kinds[self.kind]

    @cached_property
    def label(self) -> str:
        return max(
            (each for each in self.odds if kind_of(each) == self.kind), key=self.odds.__getitem__
        )

    @cached_property
    def slots(self) -> list[Slot]:
        """Whole words, in the player's own spelling. If it sees none, the model looks harder."""
        if self.kind == "choose" or not self._tokens:
            return self._slots(doubt=0)
        bounds = scored(self.line).bounds[self._tokens]
        short_by = float((bounds[:, OUTSIDE] - bounds[:, BEGINS:].max(1)).min())
        return self._slots(doubt=SLOT_DOUBT + (short_by if 0 < short_by < FURTHEST else 0))

    def _slots(self, doubt: float) -> list[Slot]:
        scores, runs = scored(self.line), list[list[int]]()
        for at in self._tokens:
            start, goes_on = scores.spans[at][0], bool(runs) and runs[-1][-1] == at - 1
            outside, *within = scores.bounds[at].tolist()
            bound = OUTSIDE if outside - doubt > max(within) else BEGINS + (within[1] > within[0])
            if is_within_a_word(self.line, start):
                runs[-1:] = [[*runs[-1], at]] if goes_on else runs[-1:]
            elif goes_on and bound not in (OUTSIDE, BEGINS):
                runs[-1].append(at)
            elif bound != OUTSIDE:
                runs.append([at])
        return [slot for run in runs for slot in self._slot(run) if words(slot.text)]

    def _slot(self, run: list[int]) -> Iterator[Slot]:
        scores, known = scored(self.line), vocabulary()["slots"]
        if kinds := vocabulary()["takes"][self.label]:
            start, end = scores.spans[run[0]][0], scores.spans[run[-1]][1]
            text = re.sub(
                r"^(?:and|or) |,? (?:and|or)$", "", self.line[start:end].strip(f"{LOOSE_ENDS}.!?")
            )
            spelt = by_spelling(text)[-len(known) :]
            logits = BY_MEANING * scores.slots[run].mean(0) + BY_SPELLING * spelt
            chance, kind = max(
                zip(chances(logits[list(map(known.index, kinds))]), kinds, strict=True)
            )
            yield Slot(kind, text, chance, self.line[end : self.end])


def is_within_a_word(line: str, at: int) -> bool:
    """As in "Mum's", "cross-legged" and "1,000"."""
    before, here = line[:at][-2:].rjust(2), line[at : at + 2].ljust(2)
    joins = "'’-" + ",." * (before[-1].isdigit() or here[0].isdigit())
    if here[0].isalnum():
        return before[1].isalnum() or (before[1] in joins and before[0].isalnum())
    return here[0] in joins and before[1].isalnum() and here[1].isalnum()


def sentence_spans(line: str) -> Iterator[tuple[int, int]]:
    end = 0
    for sentence in sentences(line):
        start = line.index(sentence, end)
        yield start, (end := start + len(sentence))


def is_in_speech(line: str, at: int) -> bool:
    return line[:at].translate(STRAIGHT).count(QUOTE) % 2 == 1


@lru_cache(maxsize=64)
def cuts_in(line: str) -> list[int]:
    scores = scored(line)
    learned = (
        start
        for (start, _), opens in zip(scores.spans, scores.opens, strict=True)
        if opens[0] > CUT
    )
    starts = {*learned, *(start for start, _ in sentence_spans(line))}
    apart = (at for at in starts if line[at - 1] == " " and not is_in_speech(line, at))
    return sorted(at for at in apart if not VERB.match(line, at))  # Never from its subject.


def pulled_apart(part: Part) -> list[Part]:
    """A short command is easily drowned by the words beside it, so each clause is tried alone."""
    line = part.line
    joints = [
        m.end()
        for m in JOINT.finditer(line, part.start, part.end)
        if not is_in_speech(line, m.end())
    ]
    pairs = [(replace(part, end=at), replace(part, start=at)) for at in joints[:MOST_JOINTS]]

    def sureness(pair: tuple[Part, Part]) -> float:
        commands = [
            each for each in pair if each.kind not in (STORY, ASIDE) and each.chance >= SURE_ALONE
        ]
        is_new = any(each.kind != part.kind for each in commands) or part.chance < SURE_ALONE
        differ = pair[0].kind != pair[1].kind and all(words(each.text) for each in pair)
        return pair[0].chance * pair[1].chance * bool(commands and is_new and differ)

    best = max(pairs, key=sureness, default=None)
    return list(best) if best and sureness(best) > 0.5 else [part]


@lru_cache(maxsize=256)
def parts_of(line: str, moment: str, start: int = 0, end: int | None = None) -> list[Part]:
    """Of the whole line, or of a stretch of it. Neighbours that are alike make one part."""
    end = len(line) if end is None else end
    cuts = (start, *(at for at in cuts_in(line) if start < at < end), end)
    pieces = [each for span in pairwise(cuts) for each in pulled_apart(Part(line, moment, *span))]
    runs = [list(run) for _, run in groupby(pieces, lambda piece: piece.label)]
    whole = (replace(run[0], end=run[-1].end) if run[1:] else run[0] for run in runs)
    return [part for part in whole if words(part.text)]
