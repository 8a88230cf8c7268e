"""What a page may ask for, and who may ask it. Each gives its reply, or raises `UserError`."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, NonNegativeInt, TypeAdapter

from facilitator.errors import UserError
from facilitator.table import lobby
from facilitator.table.messages import MAX_LINE_LENGTH, Line, Update
from facilitator.table.views.game import GameView
from facilitator.text.names import checked_name, find_name
from facilitator.web.feed import for_seat
from facilitator.web.hub import Hub, Page

Reply = dict[str, Any]


def view_of(hub: Hub, page: Page) -> GameView:
    if not (feed := hub.feed_for(page)):
        raise UserError("This game is not open. Resume it on the table screen.")
    return feed.view


def require_screen(page: Page) -> None:
    if not page.is_screen:
        raise UserError("Only the table screen can do that.")


class Message(BaseModel):
    id: str = Field(max_length=40)


class Hello(Message):
    """Opens every connection, with the seat that the page held before, if any."""

    do: Literal["hello"]
    claim: tuple[str, str] | None = None

    async def carry_out(self, hub: Hub, page: Page) -> Reply:
        page.claim = self.claim
        hub.changed()
        return {}


class Ping(Message):
    do: Literal["ping"]
    typing: bool = False

    async def carry_out(self, hub: Hub, page: Page) -> Reply:
        if self.typing and (page.is_screen or hub.seat_of(page)):
            hub.room.stir()
        return {}


class Sit(Message):
    """Takes a free seat. A name that is new to the table joins the game."""

    do: Literal["sit"]
    name: str

    async def carry_out(self, hub: Hub, page: Page) -> Reply:
        view = view_of(hub, page)
        if page.is_screen or hub.seat_of(page):
            raise UserError("This page has its place at the table already.")

        def known() -> str | None:
            return find_name(checked_name(self.name), view.names)

        if not known():
            joined = await hub.room.submit(Line(f"/join {checked_name(self.name)}", private=True))
            if not joined.accepted:
                raise UserError(" ".join(say.text for say in joined.say))
        if not (name := known()) or name in hub.keyring.game.seats:
            raise UserError("Another phone has that seat. The table screen can free it.")
        page.claim = name, hub.keyring.claim(name)
        hub.changed()
        return {"claim": page.claim}


class Free(Message):
    do: Literal["free"]
    name: str

    async def carry_out(self, hub: Hub, page: Page) -> Reply:
        view_of(hub, page)
        if hub.seat_of(page) != self.name:
            require_screen(page)
        hub.keyring.free(self.name)
        hub.changed()
        return {}


class Look(Message):
    """The table screen shows the moves of someone who has no phone, or of nobody."""

    do: Literal["look"]
    name: str | None = None

    async def carry_out(self, hub: Hub, page: Page) -> Reply:
        require_screen(page)
        page.looks_at = self.name
        return {}


class Speak(Message):
    """One line of play. Sent again under the same id, an accepted line is not played again."""

    do: Literal["say"]
    text: str
    question: str | None = None
    topic: str | None = None
    aloud: bool = False
    speaker: str | None = None  # Only from the table screen, which is everyone's keyboard.

    async def carry_out(self, hub: Hub, page: Page) -> Reply:
        view, seat = view_of(hub, page), hub.seat_of(page)
        if (seat, self.id) in hub.played:
            return {}
        update = await hub.room.submit(self._line(view, page, seat))
        if not (reply := reply_to(update, seat)):
            hub.played.append((seat, self.id))
        return reply

    def _line(self, view: GameView, page: Page, seat: str | None) -> Line:
        if not (seat or page.is_screen):
            raise UserError("Take a seat first.")
        speaker = seat or view.named_in(self.text) or self.speaker
        line = Line(
            self.text.partition(":")[2] if not seat and view.named_in(self.text) else self.text,
            speaker=speaker,
            topic=self.topic if speaker in (seat, self.speaker) else None,
            private=seat is not None,
            question=self.question,
            aloud=self.aloud,
        )
        if len(line.text) > MAX_LINE_LENGTH:
            return line  # The table refuses it unread.
        guess = view.guess(line)
        if guess.quits:
            raise UserError("Every line is saved as it is played, so you can just close this page.")
        actors = {self.speaker or seat, *guess.actors}
        if not page.is_screen and actors != {seat}:
            raise UserError("A phone plays only its own seat. Use the table screen for that.")
        return line


def reply_to(update: Update, seat: str | None) -> Reply:
    if not update.accepted:
        said = " ".join(say.text for say in update.say)
        gone = {"gone": True} if update.reason == "question_gone" else {}
        return {"problem": said} | gone
    if not (update.say or update.told or update.request):
        return {"unplayed": True}  # Table talk, or a step that changed nothing.
    answer = for_seat(update, seat) if seat and update.is_enquiry else []
    return {"answer": answer} if answer else {}


class Browse(Message):
    do: Literal["browse"]
    skip: NonNegativeInt = 0

    async def carry_out(self, hub: Hub, page: Page) -> Reply:
        require_screen(page)
        return lobby.saved_games(hub.room, self.skip)


class Resume(Message):
    do: Literal["resume"]
    file: str

    async def carry_out(self, hub: Hub, page: Page) -> Reply:
        require_screen(page)
        await lobby.resume(hub.room, self.file)
        return {}


class Start(Message):
    do: Literal["start"]
    game: lobby.NewGame

    async def carry_out(self, hub: Hub, page: Page) -> Reply:
        require_screen(page)
        await lobby.start(hub.room, self.game)
        return {}


AnyMessage = Hello | Ping | Sit | Free | Look | Speak | Browse | Resume | Start
MESSAGE: TypeAdapter[AnyMessage] = TypeAdapter(Annotated[AnyMessage, Field(discriminator="do")])
