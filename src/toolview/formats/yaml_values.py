"""YAML as JSON values. A scalar keeps its source text, so `no` stays a word and `1.10` keeps its zero."""

import re
from collections.abc import Iterator
from typing import Any

from toolview.core import exact_json

MAX_CHARACTERS = 2_000_000
_CONSTANTS = {"true": True, "false": False, "null": None, "": None}
# The scanner's time grows with the square of a run of brackets.
_UNSUITABLE = re.compile(r"(?:[\[{][^\]}\[{]*+){30}")
# "apiVersion: v1" or "- name: a", with no blank in the key
_YAML_START = re.compile(r"(?:- )?[A-Za-z_][\w./-]*:(?: |\n)")
_YAML_NESTING = re.compile(r"^(?:- )?[\w./-]+:.*\n {2,4}[\w./-]+:[ \n]|^[a-z_]+:\n- [\w./-]+: ", re.MULTILINE)


def is_likely(text: str) -> bool:
    """Say whether a text is worth parsing. Flat `key: value` lines are just as likely prose."""
    return bool(_YAML_START.match(text) and _YAML_NESTING.search(text, 0, 5000))


def parse(text: str) -> Any:
    """Read one document. Raises ValueError, also for comments, anchors and tags, which would be lost."""
    import yaml

    if len(text) > MAX_CHARACTERS or _UNSUITABLE.search(text):
        raise ValueError("not plain YAML")
    events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    try:
        next(events), next(events)
        value = _value(next(events), events, 0)
        next(events)
        if not isinstance(next(events), yaml.StreamEndEvent):
            raise ValueError("more than one document")
    except (yaml.YAMLError, StopIteration) as error:
        raise ValueError(str(error)) from None
    if "#" in text and exact_json.dumps(value).count("#") != text.count("#"):
        raise ValueError("a comment would be lost")
    return value


def _value(event: Any, events: Iterator[Any], depth: int) -> Any:
    import yaml

    if event.anchor or event.tag or depth >= exact_json.MAX_DEPTH:
        raise ValueError("not plain YAML")
    if isinstance(event, yaml.ScalarEvent):
        return event.value if event.style else _plain_scalar(event.value)
    items = []
    while not isinstance(inner := next(events), yaml.CollectionEndEvent):
        items.append(_value(inner, events, depth + 1))
    if isinstance(event, yaml.SequenceStartEvent):
        return items
    keys = items[::2]
    if not all(isinstance(key, str) for key in keys) or len(set(keys)) < len(keys):
        raise ValueError("a key is no word, or is repeated")
    return dict(zip(keys, items[1::2], strict=True))


def _plain_scalar(text: str) -> Any:
    return exact_json.Number(text) if exact_json.is_number_text(text) else _CONSTANTS.get(text, text)
