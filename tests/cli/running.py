"""The real command, run to its end."""

import json
import subprocess

from testkit.process import COMMAND

PAIR = ("play", "--players", "Ana,Ben", "--first", "Ana", "--seed", "1")
OPENING = (
    "Ana: /place A roof.",
    "Ben: /people A nurse.",
    "Ben: /bizarre It snows upwards.",
    "Ben: /danger a boy | he may fall | the rail is loose",
)


def run(*arguments, lines=(), before=(), **options):
    """`lines` may be raw bytes. `before` is a command to run it under."""
    sent = lines if isinstance(lines, bytes) else "".join(f"{line}\n" for line in lines).encode()
    command = [*before, *COMMAND, *map(str, arguments)]
    done = subprocess.run(command, input=sent, capture_output=True, timeout=60, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    return done


def replies(*arguments, **options):
    done = run(*arguments, "--json", **options)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def complaint(*arguments, **options):
    done = run(*arguments, "--json", **options)
    assert done.returncode != 0 and not done.stdout
    return done.stderr
