"""The game at one keyboard."""

from collections.abc import Iterable
from functools import partial

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.patch_stdout import patch_stdout
from prompt_toolkit.styles import Style

from facilitator.chat.completion import TableCompleter
from facilitator.chat.screen import heard, page, status_lines
from facilitator.table.messages import Line, Say, Update
from facilitator.table.room import Room

STYLE = Style.from_dict(
    {
        "speaker": "bold ansimagenta",
        "typist": "bold ansigreen",
        **dict.fromkeys(("note", "notice", "call", "roll", "outcome"), "ansicyan"),
        "heading": "bold",
        "prompt": "bold ansiyellow",
        "refusal": "ansired",
        "bottom-toolbar": "noreverse bg:#262626 #bcbcbc",
    }
)
ERASE_SCROLLBACK = "\x1b[3J"


class Terminal:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._chosen: str | None = None
        self._session: PromptSession[str] = PromptSession(
            self._prompt,
            bottom_toolbar=lambda: [("", "\n".join(status_lines(room)))],
            completer=TableCompleter(room, self._speaker),
            key_bindings=self._keys(),
            style=STYLE,
            reserve_space_for_menu=0,
            refresh_interval=0.2,
        )
        self._session.default_buffer.on_text_changed += lambda _: room.stir()

    def _speaker(self) -> str:
        return self._chosen or (self._room.view.expected_speaker if self._room.view else "")

    def _prompt(self) -> FormattedText:
        return FormattedText([("class:typist", f"{self._speaker()}> ")])

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()

        def change_speaker(event: KeyPressEvent) -> None:
            if self._room.view:
                names = self._room.view.names
                step = -1 if event.key_sequence[0].key == "s-tab" else 1
                self._chosen = names[(names.index(self._speaker()) + step) % len(names)]

        empty = Condition(lambda: not self._session.default_buffer.text)
        keys.add("tab", filter=empty)(change_speaker)
        keys.add("s-tab")(change_speaker)
        return keys

    def show(self, update: Update) -> None:
        says = [*heard(update), *update.aloud]
        if update.afresh and self._room.view:
            says = [*self._room.view.transcript(), *update.after_transcript]
        write = partial(self._write, says, update)
        if self._session.app.is_running:
            run_in_terminal(write)
        else:
            write()

    def _write(self, says: Iterable[Say], update: Update) -> None:
        output = self._session.output
        if update.erased:
            self._session.history = self._session.default_buffer.history = InMemoryHistory()
            self._session.default_buffer.reset(self._session.default_buffer.document)
            self._session.app.clipboard.set_text("")
        if update.afresh and update.line:
            output.erase_screen()
            output.cursor_goto(0, 0)
            output.write_raw(ERASE_SCROLLBACK)
            output.flush()
        if fragments := page(says):
            print_formatted_text(
                FormattedText([("", "\n"), *fragments]), style=STYLE, output=output
            )

    def _line(self, typed: str) -> Line:
        named = self._room.view and self._room.view.named_in(typed)
        return Line(typed, None if named else self._chosen)

    async def run(self) -> None:
        while not self._room.closed.is_set():
            try:
                with patch_stdout():
                    typed = await self._session.prompt_async()
            except (EOFError, KeyboardInterrupt):
                return
            line, self._chosen = self._line(typed), None
            if typed.strip() or not self._room.view:
                await self._room.submit(line)
