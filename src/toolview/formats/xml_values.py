"""XML that holds data, as the values that the same data would have in JSON.

Anything that such a value would lose is refused: comments, a document type, words between elements, and an
order that mixes elements of several names.
"""

import re
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NoReturn
from xml.parsers import expat

from toolview.core import exact_json

TEXT_KEY = "text"
"""The key for the words of an element that also has attributes."""
DECLARATION = re.compile(r"\s*<\?xml [^<>]{1,200}\?>")
_MOST_LEVELS = 50


@dataclass
class _Element:
    name: str
    attributes: dict[str, str]
    children: list["_Element"] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)


def parse(text: str) -> dict[str, Any]:
    """Read a document, or elements that follow each other, under their names. Raises ValueError."""
    declaration = DECLARATION.match(text)
    root = _tree_of(f"<root>{text[declaration.end() if declaration else 0 :]}</root>")
    if not root.children:
        raise ValueError("no element")
    return _members_of(root)


def _tree_of(document: str) -> _Element:
    open_elements = [_Element("", {})]

    def start(name: str, attributes: dict[str, str]) -> None:
        if len(open_elements) > _MOST_LEVELS:
            raise ValueError("nested too deeply")
        element = _Element(name, attributes)
        open_elements[-1].children.append(element)
        open_elements.append(element)

    # Inside an element there can be no document type, and so no entity to expand or fetch.
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: open_elements.pop()
    parser.CharacterDataHandler = lambda words: open_elements[-1].texts.append(words)
    parser.CommentHandler = parser.ProcessingInstructionHandler = _refuse
    try:
        parser.Parse(document, True)
    except expat.ExpatError as error:
        raise ValueError("not XML") from error
    return open_elements[0].children[0]


def _refuse(*_: str) -> NoReturn:
    raise ValueError("a comment or an instruction")


def _value_of(element: _Element) -> Any:
    if element.children or element.attributes:
        return _members_of(element)
    return _typed("".join(element.texts).strip())


def _members_of(element: _Element) -> dict[str, Any]:
    members = [(name, _typed(value)) for name, value in element.attributes.items()]
    if words := "".join(element.texts).strip():
        if element.children:
            raise ValueError("words between elements")
        members.append((TEXT_KEY, _typed(words)))
    for name, run in groupby(element.children, lambda child: child.name):
        values = list(map(_value_of, run))
        members.append((name, values if len(values) > 1 else values[0]))
    if len(dict(members)) < len(members):
        raise ValueError("a name that stands in two places")
    return dict(members)


def _typed(text: str) -> Any:
    return exact_json.Number(text) if exact_json.is_number_text(text) else text
