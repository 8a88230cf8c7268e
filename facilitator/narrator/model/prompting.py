"""A task as messages: instructions from prompts/, and the game's words apart from them."""

import json
from collections.abc import Iterable

from jinja2 import Environment, PackageLoader, StrictUndefined

from facilitator.narrator.model import small_prompts
from facilitator.narrator.model.backend import Prompt, Turn
from facilitator.narrator.model.facts import sendable
from facilitator.narrator.model.replies import schema
from facilitator.narrator.model.task import Task
from facilitator.safety.guard import Fault
from facilitator.text.catalogue import entry

TEMPLATES = Environment(
    loader=PackageLoader("facilitator_prompts", ""),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def prompt_for(task: Task, faults: Iterable[Fault] = ()) -> Prompt:
    """Only `task.facts` holds anything that a player or a pack wrote, and no template sees it."""
    if task.is_plain:  # A small model does no better for advice, and would have to read it.
        return small_prompts.prompt(sendable(task.facts), task.lead)
    advice = [entry("model.faults")[fault] for fault in dict.fromkeys(faults)]
    template = TEMPLATES.get_template(f"{task.template}.j2")
    system = template.render(task.switches, fields=task.fields, advice=advice)
    user = json.dumps(sendable(task.facts), ensure_ascii=False)
    return Prompt((Turn("system", system.strip()), Turn("user", user)), schema(task.fields))


def opening(*, small: bool) -> Prompt:
    """For a warm-up. It holds nothing of the game."""
    return small_prompts.prompt({}) if small else Prompt((Turn("user", "Hello."),))


def compile_all() -> None:
    for name in TEMPLATES.list_templates(extensions=["j2"]):
        TEMPLATES.get_template(name)
