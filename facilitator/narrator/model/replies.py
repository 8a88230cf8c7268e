"""From a server's answer to checked fields, whether or not it kept to `response_format`."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, Self

from pydantic import BaseModel, Field, ValidationError, create_model, model_validator

from facilitator.narrator.model.troubles import Cause, Trouble
from facilitator.text.words import STRAIGHT, clean

# A reply's fields, each free text or one of a few words.
Fields = Mapping[str, tuple[str, ...]]
TEXT: tuple[str, ...] = ()
LONGEST_REPLY, MOST_BRACES = 40_000, 20

THINKING = r"(?:think|thinking|thought|reasoning|reflection|analysis|scratchpad)"
# Cut out in turn. Some servers drop an opening mark, and a cut-off reply has no closing one.
THOUGHTS = [
    re.compile(each, re.I | re.S)
    for each in (
        rf"\A.*[<\[]/{THINKING}[>\]]|[<\[]{THINKING}[>\]].*",
        r"\A.*<\|channel\|>\s*final\b(?:.{0,60}?<\|message\|>)?",  # gpt-oss
        r"\A\s*analysis.*assistant\s*final",  # The same, with its marks stripped.
        r"\A\s*<\|channel\|>\s*(?:analysis|commentary).*<\|end\|>(?=\s*\S)",
        r"\A.*<channel\|>",  # Gemma
        r"<\|(?:channel\|?|return\||end\||start\|)>.*",
    )
]
ROLE_LABELS = ("narrator", "eye", "eyes", "the eyes", "ai eye", "gm", "assistant", "answer")
WHOLE_SENTENCES = re.compile(r'.*[.!?]"?(?=\s|$)')
SINGLE_QUOTED = re.compile(r"(?<!\S)['‘](\w.*?[.,!?…—])['’](?!\w)")
EMPHASIS = re.compile(r"(?<!\*)\*([^*]+)\*(?!\*)")
REFUSAL = re.compile(
    r"(?:(?:i.?m |i am )?sorry\W+(?:but )?)?i(?: can.?t| cannot| won.?t|.?m unable| am unable)",
    re.I,
)


class Part(BaseModel):
    type: str = "text"
    text: str = ""
    thought: bool = False


class Message(BaseModel):
    """Servers put a model's reasoning in further fields, which are never read."""

    content: str | list[Part] | None = None
    refusal: str | None = None

    @property
    def said(self) -> str:
        if not isinstance(self.content, list):
            return self.content or ""
        spoken = (each for each in self.content if not each.thought)
        return "".join(each.text for each in spoken if each.type in ("text", "output_text"))


class Failure(BaseModel, extra="allow"):
    """OpenRouter sends one with status 200, once a provider has been reached."""

    code: int | str | None = None

    @property
    def status(self) -> int:
        return int(str(self.code)) if re.fullmatch(r"[45]\d\d", str(self.code)) else 500


class Choice(BaseModel):
    message: Message = Field(default_factory=Message)
    finish_reason: str | None = None
    error: Failure | None = None


class Usage(BaseModel):
    total_tokens: int | None = Field(default=None, ge=0, le=10**9)


class Completion(BaseModel):
    choices: list[Choice] | None = None  # Gemini leaves them out when it blocks a prompt.
    usage: Usage | None = None
    error: Failure | str | None = None
    feedback: object = Field(default=None, alias="promptFeedback")

    @model_validator(mode="after")
    def _is_one(self) -> Self:
        if not self.model_fields_set:
            raise ValueError("no field of a chat completion")
        return self

    @property
    def _first(self) -> Choice:
        return self.choices[0] if self.choices else Choice()

    @property
    def failure(self) -> Failure | None:
        if isinstance(self.error, str) or self._first.finish_reason == "error":
            return self._first.error or Failure()
        return self.error or self._first.error

    @property
    def raw(self) -> str:
        return self._first.message.said

    @property
    def cut_off(self) -> bool:
        return self._first.finish_reason == "length"

    def text(self) -> str:
        said, finish = self.raw[:LONGEST_REPLY], self._first.finish_reason or ""
        for thought in THOUGHTS:
            said = thought.sub("", said).strip()
        if self.choices is None or re.match("content_filter|safety|prohibited", finish, re.I):
            raise Trouble(Cause.FILTERED)
        if self._first.message.refusal or REFUSAL.match(said):
            raise Trouble(Cause.REFUSAL)
        if not said:
            raise Trouble(Cause.THINKING if self.cut_off else Cause.EMPTY)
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


def unlabelled(line: str, speakers: Iterable[str]) -> str:
    """ "Wick: A cat sneezes" without the name, which the table is shown anyway."""
    names = "|".join(map(re.escape, (*speakers, *ROLE_LABELS)))
    return re.sub(rf"(?i)\A(?:\**(?:{names})(?: \([^)]*\))?\**:\**\s*)+", "", line)


def plain_line(text: str, *, is_speech: bool) -> str:
    """The whole sentences of a small model's first line, or of the speech in it."""
    line = tidy(text.partition("\n")[0]).translate(STRAIGHT)
    if is_speech or re.fullmatch('"[^"]*"?', line):
        line = [*line.split('"')[1:2], line][0].strip()
        line = f"{line[:-1]}." if line.endswith(",") else line
    return found[0] if (found := WHOLE_SENTENCES.match(line)) else line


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
