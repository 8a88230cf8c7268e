"""Templates in which every value stays text, whether the page is HTML or Markdown."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from facilitator.text.words import capitalised, clean, listed, signed

# What is markup anywhere, at the start of a line, or as part of a bare link.
MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~&$@]|^[-+=]|:(?=//)|(?<=www)\.", re.I)
LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def as_markdown(value: object) -> Markup:
    if isinstance(value, Markup):
        return value
    escaped = MARKDOWN.sub(r"\\\g<0>", clean(str(value)))
    return Markup(LIST_NUMBER.sub(r"\1\\\2", escaped))


@cache
def environment(*, markdown: bool) -> Environment:
    made = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        finalize=as_markdown if markdown else None,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters.update(listed=listed, signed=signed, capitalised=capitalised)
    return made


def render(template: str, **values: object) -> str:
    found = environment(markdown=template.endswith(".md.j2")).get_template(template)
    return re.sub(r"\n{3,}", "\n\n", found.render(values)).strip() + "\n"
