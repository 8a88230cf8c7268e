"""The one adapter to OpenAI and compatible servers. Importing it is slow."""

import os
import re
from contextlib import suppress
from typing import Any

import openai
from pydantic import ValidationError

from facilitator.narrator.model.backend import Prompt
from facilitator.narrator.model.refusals import trouble_in
from facilitator.narrator.model.replies import Completion
from facilitator.narrator.model.settings import HOSTED, ModelSettings
from facilitator.narrator.model.troubles import Cause, Trouble

# The first is far more than any reply needs, since a reasoning model's thinking counts against it.
MAX_TOKENS, MAX_PLAIN_TOKENS = 1500, 48
NO_KEY = "none"  # The package wants a key even for a server that does not.
FORMAT, OLD_LIMIT, NEW_LIMIT = "response_format", "max_tokens", "max_completion_tokens"
OF_THE_FORMAT = re.compile(r"response.?format|schema|structured.output|grammar", re.I)
DOUBTS_ALLOWED = 2  # Rejections in a row that name no cause, and pass without the format.


class Rejection(Exception):
    def __init__(self, trouble: Trouble, said: str) -> None:
        self.trouble, self.said = trouble, said


class Client:
    status = ""

    def __init__(self, settings: ModelSettings) -> None:
        self._name, self._is_at_home = settings.name or "", settings.at_once == 1
        key = os.environ.get(settings.key_variable, "").strip()
        usable = key.isascii() and key.isprintable()
        self._lacks_key = not usable or (not key and settings.address.rstrip("/") == HOSTED)
        self._openai = openai.AsyncOpenAI(
            api_key=key if key and usable else NO_KEY,
            base_url=settings.address,
            timeout=None,  # The narrator keeps one deadline over all its tries.
            max_retries=0,
        )
        self._completions = self._openai.chat.completions.with_raw_response
        self._parameters: dict[str, Any] = dict(settings.parameters)
        self._limit_name = NEW_LIMIT if NEW_LIMIT in self._parameters else OLD_LIMIT
        self._limit, self._doubts = self._parameters.pop(self._limit_name, None), 0

    @property
    def takes_schema(self) -> bool:
        return self._doubts < DOUBTS_ALLOWED

    async def warm_up(self, opening: Prompt) -> None:
        """A hosted model is always loaded. Any answer will do: a real request names its fault."""
        if self._is_at_home:
            with suppress(Rejection):
                await self._send(opening, {self._limit_name: 1})

    def read_ahead(self, prompt: Prompt) -> None:
        """A server cannot be asked to read without answering."""

    async def complete(self, prompt: Prompt) -> Completion:
        """A request that the server rejects is sent again in a plainer form."""
        limit = self._limit or (MAX_TOKENS if prompt.schema else MAX_PLAIN_TOKENS)
        shape = {"name": "reply", "strict": True, "schema": prompt.schema}
        wanted = {FORMAT: {"type": "json_schema", "json_schema": shape}}
        shaped, doubts = wanted if prompt.schema and self.takes_schema else {}, self._doubts
        while True:
            try:
                body = shaped | self._parameters | {self._limit_name: limit}
                completion = await self._send(prompt, body)
            except Rejection as rejection:
                trouble, said = rejection.trouble, rejection.said
                is_rejected = trouble.cause in (Cause.REJECTED, Cause.PARAMETER)
                if is_rejected and self._limit_name == OLD_LIMIT and NEW_LIMIT in said:
                    self._limit_name = NEW_LIMIT
                elif shaped and OF_THE_FORMAT.search(said):
                    shaped, doubts = {}, DOUBTS_ALLOWED
                elif shaped and trouble.cause is Cause.REJECTED:
                    shaped, doubts = {}, doubts + 1
                else:
                    raise trouble from None
            else:
                self._doubts = 0 if shaped else doubts
                return completion

    async def _send(self, prompt: Prompt, body: dict[str, Any]) -> Completion:
        if self._lacks_key:
            raise Trouble(Cause.NO_KEY)
        try:
            answer = await self._completions.create(
                model=self._name, messages=prompt.messages, extra_body=body
            )
            completion = Completion.model_validate_json(answer.content)
        except openai.APIStatusError as error:
            status, said, headers = error.status_code, error.response.text, error.response.headers
        except openai.APIConnectionError:
            raise Trouble(Cause.UNREACHABLE) from None
        except ValidationError:
            raise Trouble(Cause.GARBLED) from None
        else:
            if not (failure := completion.failure):
                return completion
            status, said, headers = failure.status, failure.model_dump_json(), answer.headers
        raise Rejection(trouble_in(status, said, headers, body), said)

    async def close(self) -> None:
        await self._openai.close()
