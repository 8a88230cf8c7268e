"""Tries the model once, on a scene of the doctor's own, and says how to mend what is wrong."""

import asyncio
import os
from collections.abc import Iterator
from time import monotonic

from facilitator.narrator.model.replies import TEXT, read_reply, schema
from facilitator.narrator.model.settings import ModelSettings
from facilitator.narrator.model.task import Task
from facilitator.narrator.model.troubles import Cause, Trouble, address
from facilitator.safety.guard import Guard
from facilitator.text.catalogue import entry

TRIAL = Task(
    "frame",
    {"detail_1": TEXT},
    {"scene": {"place": "A tram depot, closed for years."}},
    lambda _: (),
)


async def trial(settings: ModelSettings) -> list[str]:
    from facilitator.narrator.model.client import Client
    from facilitator.narrator.model.prompting import messages

    client, began = Client(settings), monotonic()
    try:
        async with asyncio.timeout(settings.deadline_seconds):
            completion = await client.complete(*messages(TRIAL), schema(TRIAL.fields))
    except TimeoutError:
        raise Trouble(Cause.TIMEOUT) from None
    finally:
        await client.close()
    text, took = completion.text(), monotonic() - began
    found = [
        f"The model answered in {took:.1f} of the {settings.deadline_seconds:g} seconds allowed."
    ]
    reply = read_reply(text, TRIAL.fields, prose=False)
    if not client.takes_schema or reply is None:
        found.append("The server does not enforce response_format; replies are checked here.")
    line = (reply or read_reply(text, TRIAL.fields, prose=True) or {}).get("detail_1", "")
    if fault := Guard().fault(line):
        why, mend = entry("model.faults")[fault], Trouble(Cause.UNRULY).worded("mend", settings)
        return [*found, f"Its trial line {why}, so the oracle would have stood in. {mend}"]
    return [*found, f"Its trial line passed the guard: {line}"]


def examine(settings: ModelSettings) -> Iterator[tuple[bool, str]]:
    if not settings.name:
        yield True, "No language model is named, so nothing is sent anywhere."
        return
    variable = settings.key_variable
    key = f"the key in {variable}" if os.environ.get(variable) else "no key"
    yield True, f"Model: {settings.name} at {address(settings)}, with {key}."
    try:
        yield from ((True, finding) for finding in asyncio.run(trial(settings)))
    except Exception as error:
        named = Trouble(Cause.BROKEN, type(error).__name__)
        trouble = error if isinstance(error, Trouble) else named
        yield False, f"{trouble.worded('cause', settings)} {trouble.worded('mend', settings)}"
