"""What is read out of an update. A listener cannot skim, so the facilitator is brief."""

from dataclasses import replace

from facilitator.reading.meaning import Request
from facilitator.table.messages import IN_TRANSCRIPT, Kind, Say, Update
from facilitator.text.catalogue import word
from facilitator.text.words import sentences

MOST_SENTENCES = 2
FIRST_IN_LINE = (Kind.PROMPT, Kind.REFUSAL, Kind.NOTICE, Kind.NOTE)
ACTS = (None, Request.USE, Request.CORRECT, Request.UNDO, Request.X)


def sentences_of(say: Say) -> list[str]:
    text = say.text if say.for_the_ear is None else say.for_the_ear
    return [each for line in text.splitlines() for each in sentences(line.strip())]


def gist(prompt: Say) -> list[str]:
    """Its question, with what leads up to it or else with how to answer."""
    said = sentences_of(prompt)
    if len(said) <= MOST_SENTENCES:
        return said
    at = max((at for at, each in enumerate(said) if each.endswith("?")), default=len(said) - 1)
    if "\n" in prompt.text:
        return [said[at], word("voice.more")]
    return [said[0], said[at]] if at else said[:MOST_SENTENCES]


def for_the_ear(update: Update) -> list[Say]:
    """The story, lists of ideas, care and whatever was asked for are read whole."""
    says = update.aloud
    if update.care or update.request not in ACTS:
        return [replace(say, text=say.for_the_ear or say.text) for say in says]
    own = [at for at, say in enumerate(says) if say.kind in FIRST_IN_LINE]
    room, kept = MOST_SENTENCES, {}
    for at in sorted(own, key=lambda at: (FIRST_IN_LINE.index(says[at].kind), -at)):
        said = gist(says[at]) if says[at].kind is Kind.PROMPT else sentences_of(says[at])
        kept[at] = " ".join(said[:room])
        room -= len(said[:room])
    texts = [
        say.text if say.kind in (*IN_TRANSCRIPT, Kind.LIST) else kept.get(at, "")
        for at, say in enumerate(says)
    ]
    return [replace(say, text=text) for say, text in zip(says, texts, strict=True) if text]
