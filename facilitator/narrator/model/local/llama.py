"""llama.cpp, on the one thread that uses it."""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from threading import Event
from typing import Any

import llama_cpp
from llama_cpp.llama_chat_format import CHATML_CHAT_TEMPLATE, Jinja2ChatFormatter
from llama_cpp.llama_grammar import LlamaGrammar

from facilitator.narrator.model.backend import Prompt
from facilitator.narrator.model.replies import Choice, Completion, Message, Usage
from facilitator.narrator.model.troubles import Cause, Trouble

SMALL_CONTEXT, LARGE_CONTEXT = 1536, 4096
PLAIN_TOKENS, SHAPED_TOKENS = 44, 600
CHUNK = 64  # Tokens read between two looks at whether anybody still waits.
SAMPLING = {"temperature": 0.45, "top_k": 40, "top_p": 0.95, "min_p": 0.1, "repeat_penalty": 1.1}
# A plain reply is over at a new line, at the end of its speech, or after a sentence of some length.
# What a small model adds after that is where it goes wrong.
SAID_ENOUGH = re.compile(
    r'\S.*\n|\A"[^"]+"|\A"?[^"]{25,}(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!Mrs)(?<!\d)[.!?]\Z'
)


def threads() -> int:
    """About one for each real core. More only wait on each other."""
    count = os.cpu_count() or 1
    return min(count, max(2, count // 2), 8)


class Llama:
    def __init__(self, file: Path, parameters: Mapping[str, Any], *, small: bool) -> None:
        if unknown := parameters.keys() - {*SAMPLING, "seed", "max_tokens"}:
            raise Trouble(Cause.PARAMETER, "llama.cpp", parameter=min(unknown))
        self._sampling: dict[str, Any] = SAMPLING | dict(parameters)
        self._limit, seed = self._sampling.pop("max_tokens", 0), self._sampling.pop("seed", None)
        self._sampling["temp"] = self._sampling.pop("temperature")
        self._model = model = llama_cpp.Llama(
            str(file),
            n_ctx=SMALL_CONTEXT if small else LARGE_CONTEXT,
            n_batch=CHUNK,
            n_threads=threads(),
            n_threads_batch=threads(),
            verbose=False,
        )
        self._seed = int.from_bytes(os.urandom(3)) if seed is None else int(seed)
        bos, eos = (
            model.detokenize([token], special=True).decode() if token >= 0 else ""
            for token in (model.token_bos(), model.token_eos())
        )
        template = model.metadata.get("tokenizer.chat_template", CHATML_CHAT_TEMPLATE)
        self._format = Jinja2ChatFormatter(template, eos, bos)

    def _tokens(self, prompt: Prompt) -> list[int]:
        text = self._format(messages=prompt.messages, enable_thinking=False).prompt + prompt.lead
        return self._model.tokenize(text.encode(errors="replace"), add_bos=False, special=True)

    def read(self, prompt: Prompt, given_up: Event) -> list[int]:
        """Reads what is new in it, but for its last token."""
        model, tokens = self._model, self._tokens(prompt)
        if len(tokens) + PLAIN_TOKENS > model.n_ctx():
            raise Trouble(Cause.CONTEXT)
        known = model.input_ids[: model.n_tokens].tolist()
        model.n_tokens = model.longest_token_prefix(known, tokens[:-1])
        while not given_up.is_set() and (chunk := tokens[:-1][model.n_tokens :][:CHUNK]):
            model.eval(chunk)
        return tokens

    def complete(self, prompt: Prompt, given_up: Event) -> Completion:
        model, tokens, written = self._model, self.read(prompt, given_up), list[int]()
        shape = prompt.schema and LlamaGrammar.from_json_schema(json.dumps(prompt.schema))
        limit = self._limit or (SHAPED_TOKENS if shape else PLAIN_TOKENS)
        text, finish, self._seed = prompt.lead, "stop", self._seed + 1
        model.set_seed(self._seed)
        drawn = model.generate(tokens[-1:], reset=False, grammar=shape or None, **self._sampling)
        while not given_up.is_set() and (shape or not SAID_ENOUGH.search(text)):
            if len(written) >= min(limit, model.n_ctx() - len(tokens)):
                finish = "length"
                break
            if llama_cpp.llama_vocab_is_eog(model._model.vocab, token := next(drawn)):
                break
            written.append(token)
            text = prompt.lead + model.detokenize(written).decode(errors="ignore")
        return Completion(
            choices=[Choice(message=Message(content=text), finish_reason=finish)],
            usage=Usage(total_tokens=len(tokens) + len(written)),
        )

    def close(self) -> None:
        self._model.close()
