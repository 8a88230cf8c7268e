"""One utterance to one judgement: act on these words, ask about them, or take them as talk."""

import asyncio
import re
from collections.abc import Callable

from facilitator.table.hearing import Hints, Intention, Judgement, Verdict, judge
from facilitator.text.phonemes import plain_words
from facilitator.text.words import clean
from facilitator.voice.audio.samples import Samples
from facilitator.voice.recognition.recognizer import Recognizer
from facilitator.voice.turns import spoken

Intentions = Callable[[str], Intention | None]
NO_NEED_TO_WEIGH = 0.9
SECOND_READING = 0.6  # Enough for most commands, but not to erase or to die.


def tidy(text: str, hints: Hints) -> str:
    # Whisper's notes on sound, such as "[Music]", are not words. Nor is a slash a command.
    text = clean(spoken.without_notes(text)).lstrip("/ ")
    # Noise comes out in other scripts, and "six" as "X", which would erase a line.
    if not re.search("[A-Za-z0-9]", text) or plain_words(text) == ["x"]:
        return ""
    return spoken.as_dice(text) if hints.dice_are_due else text


async def understand(
    recognizer: Recognizer,
    audio: Samples,
    hints: Hints,
    intentions: Intentions,
    *,
    is_story_wanted: bool = False,
) -> tuple[Judgement, str]:
    """Also the words as the engine wrote them. Only what has an intention can be a command."""

    def intention_of(text: str) -> Intention | None:
        return intentions(tidied) if (tidied := tidy(text, hints)) else None

    written, weigh, as_story = await asyncio.to_thread(recognizer.recognise, audio, hints)
    is_command = intention_of(written.text) is not None
    is_sure = is_command and written.chance >= NO_NEED_TO_WEIGH
    heard = [written] if is_sure else await asyncio.to_thread(weigh, is_command)
    verdict, text = judge(heard, intention_of)
    if verdict is Verdict.NARRATE and not is_command:
        text = await asyncio.to_thread(as_story) if is_story_wanted else written.text
        written = written._replace(text=text)
        if second := intention_of(text):  # The two readings disagree.
            verdict = second.bar.verdict(SECOND_READING)
            text *= verdict is not Verdict.NARRATE
    return Judgement(verdict, tidy(text, hints)), tidy(written.text, hints)
