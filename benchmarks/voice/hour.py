"""An hour of real table talk, read aloud in free play: false commands, questions and load."""

import asyncio
import resource
import time
from pathlib import Path

from benchmarks.voice.options import options
from benchmarks.voice.talk import read_aloud
from facilitator.table.attribution import Guess
from facilitator.table.messages import Line, Update
from facilitator.voice.audio.ear import Ear
from facilitator.voice.session import hear_through
from testkit.voice.moments import Clips, local_recognizer, room_at


async def listen(whisper: str, data: Path, minutes: float) -> None:
    room = await room_at("play")
    table, submit = room.table, room.submit
    assert table
    lines, false, questions = [0], list[str](), list[str]()

    async def watch(line: Line) -> Update:
        """A false command is noted and left undone, so that a call stays legal all hour."""
        made = Guess(table, Line(line.text, line.speaker or "Ben"))
        lines[0] += 1
        if not (line.unsure or made.is_command or made.raises_doubt):
            return await submit(line)
        _, concern, _ = table.preview(line)
        is_question = line.unsure or not made.is_command or (concern and not concern.sure)
        (questions if is_question else false).append(line.text)
        cause = "the sound" if line.unsure else "care" if concern else "the words"
        print(f"{'question' if is_question else 'command'}, for {cause}: {line.text}", flush=True)
        return Update()

    def watch_own(update: Update) -> None:
        if update.line and update.say and not update.speaker:  # Muting, or "who said that?"
            false.append(update.line.text)
            print(f"command: {update.line.text}: {update.say[0].text}", flush=True)

    room.submit = watch  # type: ignore[method-assign]
    room.subscribe(watch_own)
    talk, began = Clips(sound for _, sound in read_aloud(data, minutes)), time.monotonic()
    await hear_through(room, local_recognizer(whisper), Ear(talk, 2.5))
    print(f"{minutes:g} minutes, {lines[0]} lines")
    print(f"false commands: {len(false)} (target: 1 an hour at most)")
    print(f"needless questions: {len(questions)} (target: 3 an hour at most)")
    print(f"time to hear it, against its length: {(time.monotonic() - began) / 60 / minutes:.2f}")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def main() -> None:
    parser = options(__doc__, data=True)
    parser.add_argument("--minutes", type=float, default=60)
    given = parser.parse_args()
    asyncio.run(listen(given.whisper, given.data, given.minutes))


if __name__ == "__main__":
    main()
