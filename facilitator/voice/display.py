"""The level meter, and what was heard in letters that can be read across a table."""

import unicodedata
from textwrap import wrap

METER_CELLS, QUIETEST = 12, -60.0
LEAST_ROWS, ROWS_FOR_TWO_LINES = 20, 36
LETTER_WIDTH = 4
# Each letter is five rows of three dots, a row to an octal digit.
FONT = dict(
    zip(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,!?'-: ",
        """25755 65656 34443 65556 74647 74644 34553 55755 72227 11152 55655 44447 57755 65555 25552
        65644 25573 65655 34216 72222 55557 55552 55775 55255 55222 71247 75557 26227 61247 61216
        55711 74616 34757 71222 75757 75716 00002 00024 22202 61202 22000 00700 02020 00000
        """.split(),  # noqa: SIM905
        strict=True,
    )
)


def meter(level: float) -> str:
    lit = round(METER_CELLS * min(1, max(0, 1 - level / QUIETEST)))
    return "█" * lit + "·" * (METER_CELLS - lit)


def large(text: str, columns: int, rows: int) -> list[str]:
    """The end of the text, three rows to a line of it. A small terminal gets none."""
    bare = unicodedata.normalize("NFKD", text.replace("’", "'")).upper()
    drawable = "".join(char for char in bare if char in FONT)
    if rows < LEAST_ROWS or columns <= LETTER_WIDTH:
        return []
    # Wrapped from its end, so that the last line is full.
    backwards = wrap(drawable[::-1], (columns - 1) // LETTER_WIDTH)
    lines = [line[::-1] for line in backwards[: 1 + (rows >= ROWS_FOR_TWO_LINES)]][::-1]
    return [
        " ".join(_cells(FONT[char] + "0", row) for char in line)
        for line in lines
        for row in (0, 2, 4)
    ]


def _cells(letter: str, row: int) -> str:
    upper, lower = int(letter[row]), int(letter[row + 1])
    return "".join(" ▀▄█"[bool(upper & dot) + 2 * bool(lower & dot)] for dot in (4, 2, 1))
