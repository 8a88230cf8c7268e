"""From a server's answer to checked fields, whether or not it kept to `response_format`."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from pydantic import BaseModel, Field, ValidationError, create_model

from facilitator.narrator.model.troubles import Cause, Trouble
from facilitator.text.words import clean

# A reply's fields, each free text or one of a few words.
Fields = Mapping[str, tuple[str, ...]]
TEXT: tuple[str, ...] = ()
LONGEST_REPLY, MOST_BRACES = 40_000, 20

THINKING = r"(?:think|thinking|thought|reasoning|reflection|analysis|scratchpad)"
# Some servers drop the opening tag, and a reply that is cut off has no closing one.
THOUGHT = re.compile(rf"\A.*[<\[]/{THINKING}[>\]]|[<\[]{THINKING}[>\]].*", re.I | re.S)
SINGLE_QUOTED = re.compile(r"(?<!\S)['‘](\w.*?[.,!?…—])['’](?!\w)")
EMPHASIS = re.compile(r"(?<!\*)\*([^*]+)\*(?!\*)")
REFUSAL = re.compile(
    r"(?:(?:i.?m |i am )?sorry\W+(?:but )?)?i(?: can.?t| cannot| won.?t|.?m unable| am unable)",
    re.I,
)


class Message(BaseModel):
    """Servers put a model's reasoning in further fields, which are never read."""

    content: str | None = None
    refusal: str | None = None


class Choice(BaseModel):
    message: Message
    finish_reason: str | None = None


class Usage(BaseModel):
    total_tokens: int | None = Field(default=None, ge=0, le=10**9)


class Completion(BaseModel):
    choices: list[Choice]
    usage: Usage | None = None

    @property
    def raw(self) -> str:
        return "".join(choice.message.content or "" for choice in self.choices[:1])

    @property
    def cut_off(self) -> bool:
        return self.choices[0].finish_reason == "length"

    def text(self) -> str:
        said = THOUGHT.sub("", self.raw[:LONGEST_REPLY]).strip()
        first = self.choices[:1]
        declined = any(c.message.refusal or c.finish_reason == "content_filter" for c in first)
        if declined or REFUSAL.match(said):
            raise Trouble(Cause.REFUSAL)
        if not said:
            raise Trouble(Cause.EMPTY)
        return said


def schema(fields: Fields) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": {
            name: {"type": "string"} | ({"enum": list(among)} if among else {})
            for name, among in fields.items()
        },
        "required": list(fields),
        "additionalProperties": False,
    }


@cache
def shape(names: tuple[str, ...]) -> type[BaseModel]:
    """A field that is left out reads as empty; each job says which it cannot do without."""
    optional: dict[str, Any] = dict.fromkeys(names, (str | bool | None, None))
    return create_model("Reply", **optional)


def tidy(text: str) -> str:
    """Inside JSON, models often put speech in single quotes."""
    return SINGLE_QUOTED.sub(r'"\1"', EMPHASIS.sub(r"\1", clean(text)))


def as_choice(value: str | bool | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return clean(value or "").lower().strip(".")


def first_object(text: str, fields: Fields) -> object:
    """The object may stand in a code fence, or between sentences of chatter."""
    for brace in list(re.finditer("{", text))[:MOST_BRACES]:
        with suppress(ValueError, RecursionError):
            found, _ = json.JSONDecoder(strict=False).raw_decode(text, brace.start())
            if found.keys() & fields.keys():
                return found
    return None


def read_reply(text: str, fields: Fields, *, prose: bool) -> dict[str, str] | None:
    """With `prose`, a reply with no JSON in it is taken as the first field of free text."""
    bare = prose and "{" not in text
    main = next((name for name in fields if not fields[name]), next(iter(fields)))
    found = {main: text} if bare else first_object(text, fields)
    try:
        reply = shape(tuple(fields)).model_validate(found).model_dump()
    except ValidationError:
        return None
    return {
        name: as_choice(value) if fields[name] else tidy(value) if isinstance(value, str) else ""
        for name, value in reply.items()
    }
