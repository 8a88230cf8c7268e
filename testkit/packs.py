import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from facilitator.cli.packs import load_rulebook
from facilitator.errors import UserError

EXAMPLE = Path(__file__).parents[1] / "examples" / "long-winter"


def command(*arguments, lines=""):
    return subprocess.run(
        [sys.executable, "-m", "facilitator", *map(str, arguments)],
        input=lines,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONPATH": str(EXAMPLE.parents[1])},
        timeout=120,
    )


def inline(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inline(k)} = {inline(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(inline, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def write_pack(folder, files):
    """Each file is bytes, TOML text, or the data to write as TOML."""
    for name, content in files.items():
        if isinstance(content, dict):
            content = "\n".join(f"{inline(k)} = {inline(v)}" for k, v in content.items())
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def refusal_of(*folders):
    with pytest.raises(UserError) as refused:
        load_rulebook(folders)
    return str(refused.value)
