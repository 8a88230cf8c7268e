"""A task as two messages: instructions from prompts/, and the game's words as JSON."""

import json
from collections.abc import Iterable

from jinja2 import Environment, PackageLoader, StrictUndefined

from facilitator.narrator.model.facts import sendable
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


def messages(task: Task, faults: Iterable[Fault] = ()) -> tuple[str, str]:
    """Only `task.facts` holds anything that a player or a pack wrote, and no template sees it."""
    advice = [entry("model.faults")[fault] for fault in dict.fromkeys(faults)]
    template = TEMPLATES.get_template(f"{task.template}.j2")
    system = template.render(task.switches, fields=task.fields, advice=advice)
    return system.strip(), json.dumps(sendable(task.facts), ensure_ascii=False)


def compile_all() -> None:
    for name in TEMPLATES.list_templates(extensions=["j2"]):
        TEMPLATES.get_template(name)
