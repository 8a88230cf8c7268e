"""A person puts the cast or a thread right. It is a text, so undo and the X-card reach it."""

from facilitator.core.commands import Tell
from facilitator.core.terms import Verb
from facilitator.reading.handles import handle, is_handle
from facilitator.reading.meaning import Context, Meaning, Request, doing, problem
from facilitator.reading.offers import usage
from facilitator.table.memories import acquaintances, open_threads, whose_story
from facilitator.table.referee import Origin
from facilitator.text.catalogue import word
from facilitator.text.names import MAX_NAME_LENGTH
from facilitator.text.words import as_sentence, capitalised, keywords, quoted
from facilitator.world.entities import Entity
from facilitator.world.notes import Notes
from facilitator.world.threads import Thread
from facilitator.world.world import World


def handle_of(thing: Entity | Thread) -> str:
    return handle(thing.title if isinstance(thing, Entity) else thing.text)


def meant(said: str, things: list[Entity | Thread]) -> Entity | Thread | None:
    if is_handle(said):
        return next((each for each in things if handle_of(each) == said), None)
    wanted = keywords(said)

    def words_of(thing: Entity | Thread) -> set[str]:
        return keywords(
            thing.words if isinstance(thing, Thread) else f"{thing.name} {thing.spelled}"
        )

    fitting = (each for each in things if wanted and wanted <= words_of(each))
    return min(fitting, key=lambda each: len(words_of(each)), default=None)


def correction(world: World, context: Context, argument: str) -> tuple[Meaning, Origin]:
    """With no new words, a mortal is crossed off or a thread is settled."""
    said, _, new = (part.strip() for part in argument.partition("|"))
    state, seeker = context.state, whose_story(world, context.state)
    if Verb.AMEND not in context.legal:
        return problem("not_now"), Origin()
    if not said:
        return problem("bad_arguments", usage=usage(Request.CORRECT)), Origin()
    cast = (each.who for each in acquaintances(world, state, seeker))
    match meant(said, [*cast, *open_threads(world, state, seeker)]):
        case Thread() as thread:
            notes = Notes(amends=thread.text, value=new and as_sentence(new))
            key = "reworded" if new else "settled"
            told = word(f"corrected.{key}", thread=quoted(thread.words), words=notes.value)
        case Entity() if len(new) > MAX_NAME_LENGTH:
            return problem(
                "bad_name", cause=word("corrected.too_long", most=MAX_NAME_LENGTH)
            ), Origin()
        case Entity(title=title):
            notes = Notes(subject=title, seeker=seeker, value=capitalised(new.strip(" .")))
            key = "renamed" if notes.value else "struck"
            told = word(f"corrected.{key}", who=capitalised(title), words=notes.value)
        case _:
            return problem("not_in_story"), Origin()
    return doing(Tell(Verb.AMEND, context.seat, context.write(told))), Origin(about=notes.stored)
