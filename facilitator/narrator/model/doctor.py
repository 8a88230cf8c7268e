"""Tries the model once, on a scene of the doctor's own, and says how to mend what is wrong."""

import asyncio
import os
from collections.abc import Iterator
from time import monotonic

from facilitator.narrator.model.backend import Backend
from facilitator.narrator.model.loading import as_trouble, backend_for, warm_up
from facilitator.narrator.model.replies import TEXT, plain_line, read_reply
from facilitator.narrator.model.settings import ModelSettings
from facilitator.narrator.model.task import PLAIN, Task
from facilitator.narrator.model.troubles import Cause, Trouble
from facilitator.safety.guard import Guard
from facilitator.text.catalogue import entry

PLACE = "A tram depot, closed for years."
TRIAL = Task("frame", {"detail_1": TEXT}, {"scene": {"place": PLACE}}, lambda _: ())
ASKED = {
    "scene": PLACE,
    "job": "speech_cool",
    "who": "The porter",
    "said": "Where do you buy your tea?",
}
SMALL_TRIAL = Task(PLAIN, {}, ASKED, lambda _: (), lead='"')


async def trial(backend: Backend, settings: ModelSettings) -> list[str]:
    from facilitator.narrator.model.prompting import prompt_for

    task, began = SMALL_TRIAL if settings.is_small else TRIAL, monotonic()
    try:
        async with asyncio.timeout(settings.deadline_seconds):
            text = (await backend.complete(prompt_for(task))).text()
    except TimeoutError:
        raise Trouble(Cause.TIMEOUT) from None
    took, allowed = monotonic() - began, settings.deadline_seconds
    found = [f"The model answered in {took:.1f} of the {allowed:g} seconds allowed."]
    if task.is_plain:
        line = f'The porter says, "{plain_line(text, is_speech=True)}"'
    else:
        reply = read_reply(text, task.fields, prose=False)
        if reply is None or not getattr(backend, "takes_schema", True):
            found.append("The server does not enforce response_format; replies are checked here.")
        line = (reply or read_reply(text, task.fields, prose=True) or {}).get("detail_1", "")
    if fault := Guard().fault(line):
        why, mend = entry("model.faults")[fault], entry("model.troubles")[Cause.UNRULY]["mend"]
        return [*found, f"Its trial line {why}, so the oracle would have stood in. {mend}"]
    return [*found, f"Its trial line passed the guard: {line}"]


async def loaded_and_tried(settings: ModelSettings) -> list[str]:
    backend = backend_for(settings, None)
    try:
        if trouble := await warm_up(backend, settings):
            raise trouble
        return await trial(backend, settings)
    finally:
        await backend.close()


def examine(settings: ModelSettings) -> Iterator[tuple[bool, str]]:
    if not settings.name:
        yield True, "No language model is named, so nothing is sent anywhere."
        return
    variable = settings.key_variable
    key = f"the key in {variable}" if os.environ.get(variable) else "no key"
    if settings.local_source:
        yield True, f"Model: {settings.local_source}, run on this machine."
    else:
        yield True, f"Model: {settings.name} at {settings.address}, with {key}."
    if settings.is_small:
        yield True, "It is taken to be small, so it only words the AI Eyes' replies."
    if settings.at_once == 1:
        yield True, "Waiting for it to load, which can take some minutes the first time."
    try:
        yield from ((True, finding) for finding in asyncio.run(loaded_and_tried(settings)))
    except Exception as error:
        yield False, as_trouble(error).worded(settings)
