"""The command line."""

import os
import sys
from io import TextIOWrapper

import typer

from facilitator.cli import doctor, keeping, playing
from facilitator.errors import UserError

app = typer.Typer(
    help="A facilitator for the story game The Name of God, with the rituals of Occult Vessels.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for name, command in (playing.COMMANDS | {"doctor": doctor.doctor} | keeping.COMMANDS).items():
    app.command(name)(command)


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["play", *arguments]
    if sys.stdout is None:
        sys.exit("Standard output is closed, so nothing could be shown.")
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: PTH123, SIM115  # Closed input has ended.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        try:
            app(arguments, prog_name="facilitator")
        finally:
            sys.stdout.flush()
    except UserError as error:
        sys.exit(str(error))
    except OSError as error:
        # Without this, Python complains once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # The reader has only gone.
            sys.exit(f"{error.filename or 'The output'} cannot be written: {error.strerror}.")
