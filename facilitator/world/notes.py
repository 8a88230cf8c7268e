"""What a narrator notes of its own line, so that nobody has to parse its prose."""

from contextlib import suppress

from pydantic import ValidationError

from facilitator.core.base import Frozen, TextId
from facilitator.text.story import Passage

OLD_THREAD = "thread: "


class Notes(Frozen):
    subject: str = ""  # The label of whom or what it is about.
    trait: str = ""  # What it settles of them.
    value: str = ""
    question: str = ""  # What it answers, or hands back.
    is_open: bool = False
    warmth: int = 0  # How it moves the subject towards the Fetish.
    brings: str = ""  # The mortals whom it brings in, in a model's words.
    invents: bool = False  # It is a model's, and may name what no row declares.
    thread: str = ""
    on_fetish: bool = False  # Of a danger. Its subject then only stands by.
    strikes: bool = False  # The scene's danger has come to pass.
    eases: bool = False  # It has been put right.
    risk: str = ""  # The least that an idea for meeting the danger risks.
    recalls: str = ""  # The label or thread that it brings back from an earlier scene.
    seeker: str = ""  # Of a correction: in whose story its subject is.
    amends: TextId = 0  # The same: the text that opened the thread which it corrects.

    @property
    def stored(self) -> str:
        return self.model_dump_json(exclude_defaults=True) if self != Notes() else ""


def notes_on(passage: Passage) -> Notes:
    """Format 1 kept plain words: a thread, the one in danger, or newcomers."""
    if not (about := passage.about):
        return Notes()
    with suppress(ValidationError):
        return Notes.model_validate_json(about)
    if about.startswith(OLD_THREAD):
        return Notes(thread=about.removeprefix(OLD_THREAD))
    return Notes(subject=about) if passage.kind == "danger" else Notes(brings=about)
