"""A call's arguments on one line. `label.js` does the same, and test vectors hold the two equal."""

import re

from toolview.core import exact
from toolview.core.model import Call

WIDTH = 200
_BLANKS = re.compile(r"[\x00-\x20\x7f-\x9f\u2028\u2029]+")


def summarize_arguments(call: Call) -> str | None:
    """Give the scalar arguments in order: strings bare, others as `key=value`."""
    if not call.args:
        empty_object = _BLANKS.sub("", call.arguments[:WIDTH]) == "{}"
        return None if empty_object else tidy(call.arguments.lstrip(" \t\r\n").partition("\n")[0])
    parts = (_part(call, key, value) for key, value in call.args.items())
    return tidy(" · ".join(filter(None, parts)))


def _part(call: Call, key: str, value: object) -> str | None:
    if isinstance(value, dict | list):
        return None
    return tidy(call.relative(value)) if isinstance(value, str) else f"{key}={exact.dumps(value)}"


def tidy(text: str) -> str | None:
    line = _BLANKS.sub(" ", text).strip(" ")
    return line[: WIDTH - 1] + "…" if len(line) > WIDTH else line or None
