"""A small model's prompt: an opening that never changes, the scene, and then one job."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from facilitator.narrator.model.backend import Prompt, Turn


@cache
def small_data() -> dict[str, Any]:
    return tomllib.loads((files("facilitator_prompts") / "small.toml").read_text("utf-8"))


def asking(facts: Mapping[str, Any]) -> str:
    """What changes least comes first, since an engine reads an unchanged start only once."""
    scene = " ".join([facts.get("scene", ""), *facts.get("known", ())]).strip()
    job = small_data()["jobs"].get(facts.get("job"), "")
    slots = {name: facts.get(name, "") for name in ("said", "who", "mood")}
    return f"Scene: {scene}\n{job.format(**slots)}".strip()


def prompt(facts: Mapping[str, Any], lead: str = "") -> Prompt:
    turns = [Turn("system", small_data()["system"])]
    for example in small_data()["examples"]:
        turns += [Turn("user", asking(example)), Turn("assistant", example["reply"])]
    return Prompt((*turns, Turn("user", asking(facts))), lead=lead)
