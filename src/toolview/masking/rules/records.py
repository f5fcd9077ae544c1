"""A secret whose name and value stand apart: in two fields of a record, or in XML."""

import re
from collections.abc import Iterator

from toolview.masking.rule import CuedText, rule
from toolview.masking.rules.assignments import value_at
from toolview.masking.secret_values import is_secret, looks_secret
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
# What stands before a name in markup: `<`, `<ns:`, `name="` or `>`.
_TAG_START = re.compile(r"""(?:<|<\w+:|(?:name|key|id)=["']|>[\w ]{0,30})\Z""")


@rule(
    "name and value",
    cues=["value", "default", "ext", "\n--"],  # Not "text": the prefilter takes the t of \text for a tab.
    masks="- name: DB_PASSWORD\n  value: «swordfish»",
    leaves="- name: DB_PASSWORD\n  valueFrom: vault\n- name: LANG\n  value: english",
)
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


@rule(
    "XML element",
    cues=["</"],
    masks="<password>«swordfish»</password>",
    leaves="<password>${env.PASSWORD}</password>",
)
def elements(cued: CuedText) -> Iterator[Bounds]:
    text = cued.text
    for name in cued.names:
        element = _IN_AN_ELEMENT.match(text, name.end)
        tag = element and _TAG_START.search(text, max(0, name.start - 40), name.start)
        if not element or not tag:
            continue
        bounds = trimmed(text, *element.span("content"))
        value = text[slice(*bounds)]
        if "<td" in element[0] or "<dd" in element[0]:
            # The cell beside "Password" in a page may be the next column title.
            if looks_secret(value, name.confidence):
                yield bounds
        elif is_secret(value, name):
            yield bounds


RULES = [named_values, elements]
