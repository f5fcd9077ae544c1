"""A value that is assigned to a secret name: in settings, code, data, headers and logs."""

import re
from collections.abc import Iterator

from toolview.masking import bracketed_values, secret_values, value_bounds
from toolview.masking.rule import CuedText, rule
from toolview.masking.rules.unquoted_assignments import Assignment, unquoted_secret
from toolview.masking.secret_names import Confidence, SecretName, is_metadata_key
from toolview.masking.value_bounds import Bounds, line_end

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
_BLOCK = re.compile(r"[|>][+-]?\d?\r?$", re.MULTILINE)
_HERE_DOCUMENT = re.compile(r"<<[-~]?['\"]?(\w+)['\"]?\r?\n((?s:.){1,8000}?)\n\s*\1\b")
_STRING_OVER_LINES = re.compile(r'"(\w[^"]{1,8000}+)"\r?$', re.MULTILINE)
_CHANGE = re.compile(r"""["'] +(?:->|=>) +""")
_A_STRING = re.compile(r"""(?:(?P<otherwise>\|\||\?\?|\?:|\bor) ?|(?P<default>default ?[=:(] ?))?(?=["'`])""")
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
        sign = _SIGN.match(text, name.end) if name.end > masked else None
        if sign is None or (not sign["closing"] and value_bounds.closes_a_string(text, sign.end())):
            continue
        if not bracketed_values.OPENING.match(text, sign.end()):
            all_bounds = list(_value_of(Assignment(text, name, sign["sign"], sign.end())))
            # A name inside a secret is a part of that secret.
            masked = all_bounds[0][1] if all_bounds and all_bounds[0][0] <= sign.end() + 1 else masked
            yield from all_bounds
        elif sign.end() >= read_brackets:
            members, read_brackets = bracketed_values.values_inside(text, sign.end())
            yield from (
                each.bounds for each in members if _is_secret_member(text, each.key, each.bounds, name)
            )


def value_at(text: str, at: int, name: SecretName) -> Iterator[Bounds]:
    """Give the value that starts here, if it is a secret under this name."""
    return _value_of(Assignment(text, name, ":", at), has_its_line=True)


def _value_of(assignment: Assignment, *, has_its_line: bool = False) -> Iterator[Bounds]:
    text, name, sign, at = assignment
    if "==" in sign or "!=" in sign:
        name = name._replace(confidence=min(name.confidence, Confidence.MEDIUM))
    if value_bounds.quoted_string(text, at):
        yield from _strings(text, at, name, may_span_lines=sign == "=")
    elif document := _HERE_DOCUMENT.match(text, at):
        yield from _if_secret(text, document.span(2), name)
    elif _BLOCK.match(text, at) or not text[at : line_end(text, at)].strip():
        yield from _below(assignment)
    elif bounds := unquoted_secret(assignment, has_its_line):
        yield bounds
    else:
        yield from _strings_in_code(text, at, name)


def _strings(text: str, at: int, name: SecretName, *, may_span_lines: bool) -> Iterator[Bounds]:
    """Give a string, and the one that it changes to in a plan: `"old" -> "new"`."""
    several_lines = may_span_lines and _STRING_OVER_LINES.match(text, at)
    bounds = several_lines.span(1) if several_lines else value_bounds.quoted_string(text, at)
    while bounds:
        yield from _if_secret(text, bounds, name)
        change = _CHANGE.match(text, bounds[1])
        bounds = value_bounds.quoted_string(text, change.end()) if change else None


def _strings_in_code(text: str, at: int, name: SecretName) -> Iterator[Bounds]:
    """Give the strings of an expression that are its fallback, or that look like a secret."""
    start, end = at, min(line_end(text, at), at + 300)
    if not secret_values.is_code(text[at:end].partition(" ")[0]) and not text.startswith(
        ("new ", "[]", "&"), at
    ):
        return
    while opening := _A_STRING.search(text, at, end):
        bounds = value_bounds.quoted_string(text, opening.end())
        if bounds is None or _starts_another_member(text[at : opening.start()]):
            return
        value = text[slice(*bounds)]
        is_a_key = text.endswith(("[", "get("), 0, opening.start())
        looks_secret = not is_a_key and secret_values.looks_secret(
            value, min(name.confidence, Confidence.MEDIUM)
        )
        is_in_a_call = text.count("(", start, bounds[0]) > text.count(")", start, bounds[0])
        is_fallback = opening["default"] or (opening["otherwise"] and not is_in_a_call)
        if (is_fallback or looks_secret) and secret_values.is_secret(value, name):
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
    lines = value_bounds.lines_below(text, name.start)
    if _BLOCK.match(text, at):
        if lines and (name.confidence == Confidence.HIGH or _has_a_secret(text, lines)):
            yield lines[0][0], lines[-1][1]
        return
    for start, end in lines:
        member = _MEMBER.match(text, start, end)
        assert member
        bounds = value_bounds.quoted_string(text, member.end()) or value_bounds.rest_of_line(
            text, member.end()
        )
        value = text[slice(*bounds)]
        is_bare_data = " " not in value and not value.endswith(":") and not secret_values.is_code(value)
        is_only_named = text.startswith("- ", start) and not secret_values.looks_secret(value)
        if is_bare_data and not is_only_named and _is_secret_member(text, member["key"], bounds, name):
            yield bounds


def _continued(text: str, at: int, name: SecretName) -> Iterator[Bounds]:
    """Give the string that a formatter has moved to the next line."""
    rest = text[at : at + 200]
    if bounds := value_bounds.quoted_string(text, at + len(rest) - len(rest.lstrip())):
        yield from _if_secret(text, bounds, name)


def _is_secret_member(text: str, key: str | None, bounds: Bounds, name: SecretName) -> bool:
    """Judge a value inside a list or a mapping that a secret name holds."""
    value = text[slice(*bounds)]
    # A list of ordinary words under one password is more likely its rules, such as "required".
    is_alone = (
        key == "value" or name.text.endswith(("s", "S")) or not secret_values.could_be_a_variable(value)
    )
    if key in (None, "value"):
        return is_alone and secret_values.is_secret(value, name)
    return not is_metadata_key(key) and secret_values.looks_secret(
        value, min(name.confidence, Confidence.MEDIUM)
    )


def _has_a_secret(text: str, lines: list[Bounds]) -> bool:
    return any(secret_values.looks_secret(text[start:end]) for start, end in lines)


def _if_secret(text: str, bounds: Bounds, name: SecretName) -> Iterator[Bounds]:
    if secret_values.is_secret(text[slice(*bounds)], name):
        yield bounds


RULES = [assigned_values]
