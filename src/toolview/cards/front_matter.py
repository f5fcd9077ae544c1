"""The fields between two rules at the start of a Markdown document."""

import re
from typing import NamedTuple

_FRONT_MATTER = re.compile(r"---\n[\w-]+:.*\n(?:(?:[\w-]+:|[ -] ).*\n){0,18}---\n(?=\s*\S)")
_TITLE = re.compile(r"^(?:page_)?title: +([^>|\s].*)", re.MULTILINE)
_DESCRIPTION = re.compile(r"^description: +([^>|\s].*)\n(?! )", re.MULTILINE)


class FrontMatter(NamedTuple):
    text: str
    title: str | None
    description: str | None


def front_matter_of(document: str) -> FrontMatter | None:
    found = _FRONT_MATTER.match(document)
    return FrontMatter(found[0], _value(_TITLE, found[0]), _value(_DESCRIPTION, found[0])) if found else None


def _value(field: re.Pattern[str], text: str) -> str | None:
    found = field.search(text)
    return found[1].strip("'\"") if found else None
