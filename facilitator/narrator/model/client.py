"""The one adapter to OpenAI and compatible servers. Importing it is slow."""

import os
from contextlib import suppress
from email.utils import parsedate_to_datetime
from time import time
from typing import Any

import openai
from openai.types.chat import ChatCompletionMessageParam
from pydantic import ValidationError

from facilitator.narrator.model.replies import Completion
from facilitator.narrator.model.settings import ModelSettings
from facilitator.narrator.model.troubles import HOSTED, Cause, Trouble, address

# Far more than any line needs, since a reasoning model's thinking counts against it.
MAX_TOKENS = 1500
NO_KEY = "none"  # The package wants a key even for a server that does not.
FORMAT, OLD_LIMIT, NEW_LIMIT = "response_format", "max_tokens", "max_completion_tokens"
CAUSES = {401: Cause.KEY, 403: Cause.KEY, 404: Cause.NOT_FOUND, 429: Cause.RATE_LIMIT}
LONGEST_WAIT = 24 * 3600


def retry_after(header: str) -> float | None:
    """The header holds seconds or a date."""
    with suppress(ValueError):
        return max(0, min(LONGEST_WAIT, float(header)))
    with suppress(ValueError, OverflowError):
        return max(0, min(LONGEST_WAIT, parsedate_to_datetime(header).timestamp() - time()))
    return None


def as_trouble(error: openai.APIStatusError) -> Trouble:
    status = error.status_code
    cause = CAUSES.get(status, Cause.SERVER if status >= 500 else Cause.REJECTED)
    return Trouble(cause, status, retry_after(error.response.headers.get("retry-after", "")))


class Client:
    def __init__(self, settings: ModelSettings) -> None:
        self._name = settings.name or ""
        key = os.environ.get(settings.key_variable, "").strip()
        usable = key.isascii() and key.isprintable()
        self._lacks_key = not usable or (not key and address(settings).rstrip("/") == HOSTED)
        self._openai = openai.AsyncOpenAI(
            api_key=key if key and usable else NO_KEY,
            base_url=address(settings),
            timeout=None,  # The narrator keeps one deadline over all its tries.
            max_retries=0,
        )
        self._completions = self._openai.chat.completions.with_raw_response
        self._parameters: dict[str, Any] = dict(settings.parameters)
        if NEW_LIMIT not in self._parameters:
            self._parameters.setdefault(OLD_LIMIT, MAX_TOKENS)
        self.takes_schema = True

    async def complete(self, system: str, user: str, schema: dict[str, Any]) -> Completion:
        """A request that the server rejects is sent again in a plainer form, which is then kept."""
        if self._lacks_key:
            raise Trouble(Cause.NO_KEY)
        messages: list[ChatCompletionMessageParam] = [
            {"role": "system", "content": system},
            {"role": "user", "content": user},
        ]
        shape = {"name": "reply", "strict": True, "schema": schema}
        body = {FORMAT: {"type": "json_schema", "json_schema": shape}} if self.takes_schema else {}
        body |= self._parameters
        while True:
            try:
                answer = await self._completions.create(
                    model=self._name, messages=messages, extra_body=body
                )
                completion = Completion.model_validate_json(answer.content)
            except openai.APIStatusError as error:
                self._give_way(body, error)
            except openai.APIConnectionError:
                raise Trouble(Cause.UNREACHABLE) from None
            except ValidationError:
                raise Trouble(Cause.GARBLED) from None
            else:
                self.takes_schema = body.pop(FORMAT, None) is not None
                self._parameters = body
                return completion

    @staticmethod
    def _give_way(body: dict[str, Any], error: openai.APIStatusError) -> None:
        trouble = as_trouble(error)
        rejected = trouble.cause is Cause.REJECTED
        if rejected and OLD_LIMIT in body and NEW_LIMIT in error.message:
            body[NEW_LIMIT] = body.pop(OLD_LIMIT)
        elif FORMAT in body and (rejected or FORMAT in error.message):
            del body[FORMAT]
        else:
            raise trouble from None

    async def close(self) -> None:
        await self._openai.close()
