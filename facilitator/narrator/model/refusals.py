"""What a server means when it turns a request down. Its own words go no further than here."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from time import time

from facilitator.narrator.model.troubles import Cause, Trouble

BY_STATUS = {
    401: Cause.KEY,
    402: Cause.CREDIT,
    403: Cause.KEY,
    404: Cause.NOT_FOUND,
    408: Cause.TIMEOUT,
    429: Cause.RATE_LIMIT,
}
# The status misleads for these: Gemini refuses a key with 400, and OpenRouter a text with 403.
BY_WORDS = {
    Cause.FILTERED: r"moderat|flagged|content.?(filter|policy|management)|prohibited|safety",
    Cause.KEY: r"api.?key",
    Cause.CREDIT: r"insufficient.(quota|credit|balance)|credit balance",
    Cause.CONTEXT: r"context.(length|size|window)",
}
LONGEST_WAIT = 24 * 3600


def retry_after(header: str) -> float | None:
    """The header holds seconds or a date."""
    with suppress(ValueError):
        return max(0, min(LONGEST_WAIT, float(header)))
    with suppress(ValueError, OverflowError):
        return max(0, min(LONGEST_WAIT, parsedate_to_datetime(header).timestamp() - time()))
    return None


def names_in(said: str, parameters: Iterable[str]) -> list[str]:
    return [name for name in parameters if re.search(rf"\b{re.escape(name)}\b", said, re.I)]


def trouble_in(status: int, said: str, headers: Mapping[str, str], sent: Iterable[str]) -> Trouble:
    """`sent` names the request's optional parameters."""
    cause = BY_STATUS.get(status, Cause.SERVER if status >= 500 else Cause.REJECTED)
    if cause is Cause.REJECTED or status in (403, 429):
        meant = (each for each, words in BY_WORDS.items() if re.search(words, said, re.I))
        cause = next((each for each in meant if status != 429 or each is Cause.CREDIT), cause)
    if cause is Cause.REJECTED and (named := names_in(said, sent)):
        return Trouble(Cause.PARAMETER, status, parameter=named[0])
    return Trouble(cause, status, retry_after(headers.get("retry-after", "")))
