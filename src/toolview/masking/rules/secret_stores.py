"""Values that a store of secrets gives: those marked as sensitive, and Kubernetes Secrets."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from toolview.masking import bracketed_values
from toolview.masking.rule import EXAMPLE_SECRET, CuedText, rule
from toolview.masking.rules.assignments import value_at
from toolview.masking.secret_names import Confidence, SecretName
from toolview.masking.secret_values import is_placeholder
from toolview.masking.value_bounds import Bounds, lines_below, quoted_string

_MARKS = ("securestring", "sensitive", "/secrets/", "secretmanager", "plaintext")
# `value = ` or `data": `.
_ANY_VALUE = re.compile(r"""\b(?:value|data|plaintext)["']?[ \t]*[:=][ \t]*""", re.IGNORECASE)
_NEAR = 600

_KIND = re.compile(r"""\bkind["']?: ?["']?(\w+)""")
_DATA = re.compile(r"""\b(?:data|stringData)["']?:[ \t\r]*(?=\n|\{)""")
# `kind: Secret` right after the data, or after `immutable: true`.
_NEXT_KIND = re.compile(r"""[\s,"'}]*(?:immutable\S* \w+[\s,"]*)?kind["']?: ?["']?(\w+)""")
# `url: `, or `ca.crt: |` before a block.
_KEY = re.compile(r"""["']?[\w.-]+["']?:(?: +|$)(?:[|>][+-]?$)?""", re.MULTILINE)


@rule(
    "value marked as sensitive",
    cues=_MARKS,
    masks=f'{{"sensitive": true, "value": "«{EXAMPLE_SECRET}»"}}',
    leaves='{"sensitive": false, "value": "eu-west-1"}',
)
def marked_values(cued: CuedText) -> Iterator[Bounds]:
    """Find the value of a record that says that it is sensitive, as those of secret stores do."""
    text = cued.text
    marks = sorted(at for mark in _MARKS for at in cued.cues.get(mark, ()))
    for key in _ANY_VALUE.finditer(text):
        if bisect_left(marks, key.start() - _NEAR) < bisect_left(marks, key.end() + _NEAR):
            yield from value_at(text, key.end(), SecretName(*key.span(), "value", Confidence.MEDIUM))


@rule(
    "Kubernetes Secret",
    cues=["secret"],
    masks="data:\n  url: «c2hvcA==»\nkind: Secret",
    leaves="kind: ConfigMap\ndata:\n  url: c2hvcA==",
)
def kubernetes_secrets(cued: CuedText) -> Iterator[Bounds]:
    text = cued.text
    kinds = list(_KIND.finditer(text))
    if not any(kind[1] == "Secret" for kind in kinds):
        return
    starts = [kind.start() for kind in kinds]
    end = 0
    for data in _DATA.finditer(text):
        if data.start() < end:
            continue
        all_bounds, after = _members(text, data)
        # kubectl sorts the keys, which puts the kind right after the data. People write it first.
        kind = _NEXT_KIND.match(text, after) or kinds[max(0, bisect_left(starts, data.start()) - 1)]
        if kind[1] == "Secret":
            end = after
            yield from (bounds for bounds in all_bounds if not is_placeholder(text[slice(*bounds)]))


def _members(text: str, data: re.Match[str]) -> tuple[list[Bounds], int]:
    """Give the values of a mapping in JSON or YAML, and where it ends."""
    if text.startswith("{", data.end()):
        members, end = bracketed_values.values_inside(text, data.end())
        return [member.bounds for member in members], end
    lines = lines_below(text, data.start())
    if not lines:
        return [], data.end()
    all_bounds = []
    for start, end in lines:
        key = _KEY.match(text, start, end)
        at = key.end() if key else start
        all_bounds.append(quoted_string(text, at) or (at, end))
    return all_bounds, lines[-1][1]


RULES = [marked_values, kubernetes_secrets]
