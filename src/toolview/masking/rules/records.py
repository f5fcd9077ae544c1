"""A secret in a record whose name, type or kind is given apart from its value."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from toolview.masking import bracketed_values, secret_values, value_bounds
from toolview.masking.rule import CuedText
from toolview.masking.rules.assignments import value_at
from toolview.masking.secret_names import Confidence, SecretName
from toolview.masking.value_bounds import Bounds, trimmed

# `name: `, `"ParameterKey": "` and `variable "`, with any path before the secret name.
_NAMED_BY = re.compile(
    r"""(?:name|key|variable|output|var|field|label|element|type)["']?\s?[:= ]\s*["']?[\w/:. -]{0,60}\Z""",
    re.I,
)
# From the name to its value, past other members but not into the next record.
_TO_THE_VALUE = re.compile(
    r"""(?:(?!\n\n|(?:name|key)["']?\s?[:=])[^}<>]){0,300}?
    (?<![a-z_])(?:[A-Z][a-z]+(?=Value))?(?:[Vv]alue|default|text)["']?[ \t]*[:=][ \t]*""",
    re.VERBOSE,
)
# A part of a form has its value after an empty line.
_TO_THE_FORM_VALUE = re.compile(r'"\r?\n\r?\n(?=.{1,4000}\n--)')
_IN_AN_ELEMENT = re.compile(
    r"""(?: ["']?(?:\ [^<>]{0,200})?>                                   # <password>
          | :?</\w+>(?:</\w+>)?\s*<(?:value|string|td|dd)\b[^<>]{0,80}>  # <key>password</key><string>
        )\s*(?:<!\[CDATA\[|<code>|<value>)?(?P<content>(?<=\[).{1,4000}?(?=\]\]>)|[^<]{1,4000}?)(?:\]\]>)?\s*</""",
    re.VERBOSE,
)
_TAG_START = re.compile(r"""(?:<|<\w+:|(?:name|key|id)=["']|>[\w ]{0,30})\Z""")

MARKS = ("securestring", "sensitive", "/secrets/", "secretmanager", "plaintext")
_ANY_VALUE = re.compile(r"""\b(?:value|data|plaintext)["']?[ \t]*[:=][ \t]*""", re.IGNORECASE)
_NEAR = 600

_KIND = re.compile(r"""\bkind["']?: ?["']?(\w+)""")
_DATA = re.compile(r"""\b(?:data|stringData)["']?:[ \t\r]*(?=\n|\{)""")
_NEXT_KIND = re.compile(r"""[\s,"'}]*(?:immutable\S* \w+[\s,"]*)?kind["']?: ?["']?(\w+)""")
_KEY = re.compile(r"""["']?[\w.-]+["']?:(?: +|$)(?:[|>][+-]?$)?""", re.MULTILINE)


def named_values(cued: CuedText) -> Iterator[Bounds]:
    text = cued.text
    for name in cued.names:
        is_a_key = text.endswith(('{"', ',"', ', "'), 0, name.start)
        if is_a_key or text[name.end : name.end + 1] not in "\"'\r\n ,":
            continue
        if not _NAMED_BY.search(text, max(0, name.start - 80), name.start):
            continue
        if gap := _TO_THE_VALUE.match(text, name.end) or _TO_THE_FORM_VALUE.match(text, name.end):
            yield from value_at(text, gap.end(), name)


def elements(cued: CuedText) -> Iterator[Bounds]:
    text = cued.text
    for name in cued.names:
        element = _IN_AN_ELEMENT.match(text, name.end)
        tag = element and _TAG_START.search(text, max(0, name.start - 40), name.start)
        if not element or not tag:
            continue
        bounds = trimmed(text, *element.span("content"))
        value = text[slice(*bounds)]
        # The cell beside "Password" in a page may be the next column title.
        is_in_a_page = "<td" in element[0] or "<dd" in element[0]
        if (
            secret_values.looks_secret(value, name.confidence)
            if is_in_a_page
            else secret_values.is_secret(value, name)
        ):
            yield bounds


def marked_values(cued: CuedText) -> Iterator[Bounds]:
    """Find the value of a record that says that it is sensitive, as those of secret stores do."""
    text = cued.text
    marks = sorted(at for mark in MARKS for at in cued.cues.get(mark, ()))
    for key in _ANY_VALUE.finditer(text):
        if bisect_left(marks, key.start() - _NEAR) < bisect_left(marks, key.end() + _NEAR):
            yield from value_at(text, key.end(), SecretName(*key.span(), "value", Confidence.MEDIUM))


def kubernetes_secrets(cued: CuedText) -> Iterator[Bounds]:
    text = cued.text
    kinds = list(_KIND.finditer(text))
    starts = [kind.start() for kind in kinds]
    end = 0
    for data in _DATA.finditer(text) if any(kind[1] == "Secret" for kind in kinds) else ():
        if data.start() < end:
            continue
        all_bounds, after = _members(text, data)
        # kubectl sorts the keys, which puts the kind right after the data. People write it first.
        kind = _NEXT_KIND.match(text, after) or kinds[max(0, bisect_left(starts, data.start()) - 1)]
        if kind[1] == "Secret":
            end = after
            yield from (
                bounds for bounds in all_bounds if not secret_values.is_placeholder(text[slice(*bounds)])
            )


def _members(text: str, data: re.Match[str]) -> tuple[list[Bounds], int]:
    """Give the values of a mapping in JSON or YAML, and where it ends."""
    if text.startswith("{", data.end()):
        members, end = bracketed_values.values_inside(text, data.end())
        return [member.bounds for member in members], end
    lines = value_bounds.lines_below(text, data.start())
    all_bounds = []
    for start, end in lines:
        key = _KEY.match(text, start, end)
        at = key.end() if key else start
        all_bounds.append(value_bounds.quoted_string(text, at) or (at, end))
    return all_bounds, lines[-1][1] if lines else data.end()
