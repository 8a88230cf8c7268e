"""How the table would take a line, without playing it."""

from facilitator.core.terms import CALLS, Trait, Verb
from facilitator.reading.meaning import Request
from facilitator.table.messages import Line
from facilitator.table.speakers import expected_speaker
from facilitator.table.table import Table


class Guess:
    def __init__(self, table: Table, line: Line) -> None:
        meaning, self.accepted = table.preview(line)
        request, verbs, doubt = meaning.request, meaning.verbs, meaning.doubt
        self.speaker = line.speaker or expected_speaker(table.state)
        self.verbs = verbs
        self.actors = {command.by for command in meaning.commands}
        self.is_command = bool(
            request or (doubt and doubt.begun) or not all(map(Trait.PROSE.fits, verbs))
        )
        self.is_care, self.is_call = meaning.is_care, not set(CALLS).isdisjoint(verbs)
        self.is_request, self.raises_doubt = request is not None, doubt is not None
        self.erases, self.undoes = request is Request.X, request is Request.UNDO
        self.quits, self.is_urgent = request is Request.QUIT, request is Request.DISTRESS
        self.interrupts = self.erases or verbs == [Verb.PAUSE]
        self.can_be_undone = request is Request.USE or not (
            self.is_care or verbs in ([], [Verb.PASS])
        )
        # Nothing said next could change a whole command, so it need not wait for a pause.
        open_ended = doubt or meaning.argument or any(each.prose for each in meaning.commands)
        picks = request is Request.USE and meaning.argument.isdigit()
        self.is_whole = self.is_command and self.accepted and (picks or not open_ended)
        # "Okay" or "no" often only opens a sentence, and as an answer it would end the scene.
        answers = not {Verb.ACCEPT, Verb.REFUSE}.isdisjoint(verbs)
        self.is_hasty = answers and table.world.book.is_only(line.text, "leads")
