"""A value that is assigned to a secret name: in settings, code, data, headers and logs."""

import re
from collections.abc import Iterator

from toolview.masking import bracketed_values
from toolview.masking.rule import CuedText, rule
from toolview.masking.rules.unquoted_assignments import Assignment, unquoted_secret
from toolview.masking.secret_names import Confidence, SecretName, is_metadata_key
from toolview.masking.secret_values import could_be_a_variable, is_code, is_secret, looks_secret
from toolview.masking.value_bounds import (
    Bounds,
    closes_a_string,
    line_end,
    lines_below,
    quoted_string,
    rest_of_line,
)

# From the end of a name to its value: `=`, `": `, `: str = `.
_SIGN = re.compile(
    r"""
    (?P<closing>["'`]?\]?\*{0,2})
    (?: \ \d{1,2} | \ [(\[][^()\]\n]{1,30}[)\]] | \ for\ [^\s:]{1,60}(?:\ [^\s:]{1,60})?     # Unseal Key 1
      | \??:\ ?[&\w][\w.\[\]|<>&'\ ,?]{0,40}?(?=\ =\ |=["'])                         # key: &str
      | \[\w*\]                                                                      # key[]
      | \ +(?:string|N?VARCHAR\(\w+\)|\[\]byte|As\ String|\{\ get;[\w\ ;]*\})        # key string
    )?
    (?P<sign>[ \t]{0,80}(?:[=!]==?(?=\ )|:=|=>|\?=|\|\|=|\?\?=|<-(?=\ )|:-|=|:(?!:))|\s{1,80}:)
    (?:\*\*(?=\ ))?[ \t]{0,80}
    """,
    re.VERBOSE,
)
# The start of a block in YAML: `|` or `>-`.
_BLOCK = re.compile(r"[|>][+-]?\d?\r?$", re.MULTILINE)
# <<EOF, its lines, and EOF.
_HERE_DOCUMENT = re.compile(r"<<[-~]?['\"]?(\w+)['\"]?\r?\n((?s:.){1,8000}?)\n\s*\1\b")
_STRING_OVER_LINES = re.compile(r'"(\w[^"]{1,8000}+)"\r?$', re.MULTILINE)
# The middle of "old" -> "new".
_CHANGE = re.compile(r"""["'] +(?:->|=>) +""")
# Up to a quote, with what makes its string a fallback: `|| "`, `or "`, `default="`.
_A_STRING = re.compile(r"""(?:(?P<otherwise>\|\||\?\?|\?:|\bor) ?|(?P<default>default ?[=:(] ?))?(?=["'`])""")
# Three words in a row that no operator joins: `All 72 tests`, and not `old or new`.
_SENTENCE = re.compile(r"[A-Z][a-z]* (?!(?:or|and|if|as|in|is) )\w+ \w+ ")
# What stands before a value in YAML: `- `, `key: ` or both.
_MEMBER = re.compile(r"""(?:- +)?(?:["']?(?P<key>[\w./-]+)["']?: +)?""")


@rule(
    "assignment",
    masks='DB_PASSWORD=«ab) cd»\nconst API_KEY: &str = "«abc»";',
    leaves="client = Client(api_key=api_key)\ndef sign(token: OAuthToken): ...",
)
def assigned_values(cued: CuedText) -> Iterator[Bounds]:
    text = cued.text
    read_brackets = masked = 0
    for name in cued.names:
        if name.end <= masked:  # A name inside a secret is a part of that secret.
            continue
        sign = _SIGN.match(text, name.end)
        if sign is None or (not sign["closing"] and closes_a_string(text, sign.end())):
            continue
        if not bracketed_values.OPENING.match(text, sign.end()):
            secrets = list(_value_of(Assignment(text, name, sign["sign"], sign.end())))
            if secrets and secrets[0][0] <= sign.end() + 1:
                masked = secrets[0][1]
            yield from secrets
        elif sign.end() >= read_brackets:
            members, read_brackets = bracketed_values.values_inside(text, sign.end())
            for member in members:
                if _is_secret_member(text, member.key, member.bounds, name):
                    yield member.bounds


def value_at(text: str, at: int, name: SecretName) -> Iterator[Bounds]:
    """Give the value that starts here, if it is a secret under this name."""
    return _value_of(Assignment(text, name, ":", at), has_its_line=True)


def _value_of(assignment: Assignment, *, has_its_line: bool = False) -> Iterator[Bounds]:
    text, name, sign, at = assignment
    if "==" in sign or "!=" in sign:
        name = name._replace(confidence=min(name.confidence, Confidence.MEDIUM))
    if quoted_string(text, at):
        yield from _strings(text, at, name, may_be_multiline=sign == "=")
    elif document := _HERE_DOCUMENT.match(text, at):
        yield from _if_secret(text, document.span(2), name)
    elif _BLOCK.match(text, at) or not text[at : line_end(text, at)].strip():
        yield from _below(assignment)
    elif bounds := unquoted_secret(assignment, has_its_line):
        yield bounds
    else:
        yield from _strings_in_code(text, at, name)


def _strings(text: str, at: int, name: SecretName, *, may_be_multiline: bool) -> Iterator[Bounds]:
    """Give a string, and the one that it changes to in a plan: `"old" -> "new"`."""
    bounds = quoted_string(text, at)
    if may_be_multiline and (several_lines := _STRING_OVER_LINES.match(text, at)):
        bounds = several_lines.span(1)
    while bounds:
        yield from _if_secret(text, bounds, name)
        change = _CHANGE.match(text, bounds[1])
        if change is None:
            return
        bounds = quoted_string(text, change.end())


def _strings_in_code(text: str, at: int, name: SecretName) -> Iterator[Bounds]:
    """Give the strings of an expression that are its fallback, or that look like a secret."""
    start, end = at, min(line_end(text, at), at + 300)
    first_word = text[at:end].partition(" ")[0]
    if not is_code(first_word) and not text.startswith(("new ", "[]", "&"), at):
        return
    # "Tests pass: All 72 ran on `231e5121`" only starts as code does.
    if name.confidence < Confidence.HIGH and _SENTENCE.match(text, at):
        return
    while opening := _A_STRING.search(text, at, end):
        bounds = quoted_string(text, opening.end())
        if bounds is None or _starts_another_member(text[at : opening.start()]):
            return
        value = text[slice(*bounds)]
        is_a_key = text.endswith(("[", "get("), 0, opening.start())
        is_suspect = not is_a_key and looks_secret(value, min(name.confidence, Confidence.MEDIUM))
        is_in_a_call = text.count("(", start, bounds[0]) > text.count(")", start, bounds[0])
        is_fallback = opening["default"] or (opening["otherwise"] and not is_in_a_call)
        if (is_fallback or is_suspect) and is_secret(value, name):
            yield bounds
        at = bounds[1] + 1


def _starts_another_member(code: str) -> bool:
    return "," in code and "(" not in code and code.strip() != ","


def _below(assignment: Assignment) -> Iterator[Bounds]:
    """Give what stands under a key that ends its line: a text, a list or a mapping."""
    text, name, sign, at = assignment
    if sign != ":":
        yield from _continued(text, at, name)
        return
    if not assignment.starts_its_line:
        return
    lines = lines_below(text, name.start)
    if _BLOCK.match(text, at):
        if lines and (name.confidence == Confidence.HIGH or _has_a_secret(text, lines)):
            yield lines[0][0], lines[-1][1]
        return
    for start, end in lines:
        member = _MEMBER.match(text, start, end)
        assert member
        bounds = quoted_string(text, member.end()) or rest_of_line(text, member.end())
        value = text[slice(*bounds)]
        is_bare_data = " " not in value and not value.endswith(":") and not is_code(value)
        is_only_named = text.startswith("- ", start) and not looks_secret(value)
        if is_bare_data and not is_only_named and _is_secret_member(text, member["key"], bounds, name):
            yield bounds


def _continued(text: str, at: int, name: SecretName) -> Iterator[Bounds]:
    """Give the string that a formatter has moved to the next line."""
    rest = text[at : at + 200]
    if bounds := quoted_string(text, at + len(rest) - len(rest.lstrip())):
        yield from _if_secret(text, bounds, name)


def _is_secret_member(text: str, key: str | None, bounds: Bounds, name: SecretName) -> bool:
    """Judge a value inside a list or a mapping that a secret name holds."""
    value = text[slice(*bounds)]
    # A list of ordinary words under one password is more likely its rules, such as "required".
    is_alone = key == "value" or name.text.endswith(("s", "S")) or not could_be_a_variable(value)
    if key in (None, "value"):
        return is_alone and is_secret(value, name)
    return not is_metadata_key(key) and looks_secret(value, min(name.confidence, Confidence.MEDIUM))


def _has_a_secret(text: str, lines: list[Bounds]) -> bool:
    return any(looks_secret(text[start:end]) for start, end in lines)


def _if_secret(text: str, bounds: Bounds, name: SecretName) -> Iterator[Bounds]:
    if is_secret(text[slice(*bounds)], name):
        yield bounds


RULES = [assigned_values]
