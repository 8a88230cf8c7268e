"""Which of the oracle's replies a small model may word, and what it is told in order to."""

from dataclasses import dataclass

from facilitator.core.terms import Verb
from facilitator.narrator.model.facts import REMEMBERED, Facts, clipped, is_kept_out
from facilitator.narrator.model.small_prompts import small_data
from facilitator.narrator.oracle.listening import SAFE, Heard
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Proposal
from facilitator.text.phrases import ear
from facilitator.text.story import prose
from facilitator.text.words import capitalised, sentences
from facilitator.world.chapter import RECENT
from facilitator.world.entities import Entity
from facilitator.world.notes import Notes

SPEECH, FACT, READS, FINDS = "speech", "fact", "reads", "finds"
SCENE, SAID, KNOWN = 400, 240, 2  # Characters, characters and sentences.


@dataclass(frozen=True)
class Brief:
    """What the oracle has decided."""

    job: str
    heard: Heard
    subject: Entity
    notes: Notes  # As they are once the line has been told.
    verdict: str = ""

    @property
    def is_quoted(self) -> bool:
        return self.job in (SPEECH, READS)

    @property
    def lead(self) -> str:
        """A small model keeps to the point far better once its reply has been begun."""
        return '"' * self.is_quoted + (f"{self.verdict.title()}," if self.verdict else "")

    @property
    def mood(self) -> str:
        warmth = self.subject.warmth + self.notes.warmth
        return "cold" if self.notes.warmth < 0 or warmth < 0 else "warm" if warmth else "cool"


def brief_for(view: Viewpoint, written: Proposal) -> Brief | None:
    """None where a row is better: for a fact that is known, a look at a thing, or a deed."""
    heard, notes = view.heard(prose(view.story, view.state.scene.latest)), written.notes
    if not notes or not written.source or is_kept_out(heard.text, view.state.limits):
        return None
    if heard.harks_back and notes.is_open:
        return None  # The player remembers an answer, which a new one would contradict.
    subject = view.chapter.labelled(notes.subject) or view.chapter.place
    settled = notes.but(is_open=False, value="")
    if heard.question and heard.speaker and notes.value in ("yes", "no"):
        return Brief(SPEECH, heard, heard.speaker, settled.but(value=notes.value), notes.value)
    if notes.trait == READS and not heard.speaker:
        return Brief(READS, heard, subject, settled)
    is_stock = notes.trait not in ("", *small_data()["written"]) and not heard.is_closed
    if heard.question and (notes.is_open or is_stock):
        return Brief(SPEECH if heard.speaker else FACT, heard, heard.speaker or subject, settled)
    if heard.question or heard.tells or view.risk(heard.text) != SAFE:
        return None
    if heard.speaker and heard.does in ear().lists["spoken"]:
        felt = Notes(subject=heard.speaker.label, warmth=notes.warmth)
        return Brief(SPEECH, heard, heard.speaker, felt)
    # A small model is weakest on what comes of a deed, so it only says what is found.
    return Brief(FINDS, heard, subject, settled) if notes.is_open and notes.question else None


def scene_of(view: Viewpoint) -> str:
    place = view.element_text(Verb.PLACE)
    return "" if is_kept_out(place, view.state.limits) else clipped(place, SCENE)


def bearing_on(view: Viewpoint, brief: Brief) -> list[str]:
    """Of all that has been told since the place, the sentences that bear most on the line."""
    chapter, heard, gist = view.chapter, brief.heard, view.world.lexicon.gist
    meant = [each for each in (brief.subject, heard.target) if each and each is not chapter.place]
    named = {word for each in meant for word in gist(each.label)}
    wanted, place = gist(heard.text) - named, chapter.of_kind(Verb.PLACE)
    own = {fact.text for each in meant for fact in each.facts if not fact.is_open}
    scores: dict[str, tuple[int, int]] = {}
    for passage in chapter.passages[-RECENT:]:
        is_a_move = passage.kind == Verb.NARRATE and not passage.generated
        if passage in place or chapter.notes[passage.id].is_open:
            continue
        if is_a_move and passage.id not in chapter.answers and not view.heard(passage.words).tells:
            continue
        for sentence in sentences(passage.words):
            introduces = any(e.text == passage.id and e.is_named_in(sentence) for e in meant)
            shared = len(wanted & gist(sentence))
            is_about = passage.id in own or any(each.is_named_in(sentence) for each in meant)
            scores[sentence] = 3 * introduces + shared + (is_about and bool(shared)), passage.id
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:KNOWN]
    fit = (s for s in best if scores[s][0] > 1 and not is_kept_out(s, view.state.limits))
    return [clipped(each, REMEMBERED) for each in sorted(fit, key=lambda each: scores[each][1])]


def facts_for(view: Viewpoint, brief: Brief) -> Facts:
    return {
        "scene": scene_of(view),
        "known": bearing_on(view, brief),
        "job": f"{brief.job}_{brief.mood}" if brief.job == SPEECH else brief.job,
        "said": clipped(brief.heard.text, SAID),
        "who": capitalised(brief.subject.label),
    }
