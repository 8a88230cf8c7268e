"""Something made up after all, when a question cannot be handed back again."""

from facilitator.narrator.oracle.answering import Reply, look, made_up
from facilitator.narrator.oracle.deck import Drawn, drawn, verbatim
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.text.catalogue import word
from facilitator.world.entities import Entity
from facilitator.world.notes import Notes


def anything_on(view: Viewpoint, subject: Entity, notes: Notes) -> Drawn | None:
    """A find for a thing that was opened, a detail for a deed, and else a rumour."""
    if notes.trait == "holds":
        return drawn(
            view.deck.draw(lambda f: f.answers, lambda row: row.to == "thing", needed=True)
        )
    use = "made_up.reads" if notes.trait == "reads" else "made_up"
    is_a_question = notes.question or subject.is_missed
    return (view.deck.frame(use) if is_a_question else None) or (
        None if subject.is_missed else look(view, subject)
    )


def invention(view: Viewpoint, subject: Entity, notes: Notes) -> Reply:
    """`notes` are those of the hand-back that it stands in for."""
    found, value = (None, "") if subject.is_missed else made_up(view, subject, notes.trait)
    found = found or anything_on(view, subject, notes) or verbatim(word("oracle.left_open"))
    return Reply(found, subject, notes.but(subject=subject.label, value=value, is_open=False))
