"""A value that is assigned to a telling name: in settings, code, data, headers and logs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from toolview.masking import brackets, looks, values
from toolview.masking.names import Name, Telling, is_about_a_secret, words_in
from toolview.masking.passage import Passage, Span, line_end, line_start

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
# What may stand before a name that starts its line: a comment sign, a list's dash, a keyword.
_LEAD = re.compile(
    r"[\s#;/*>+~\"'-]*(?:(?:export|set|setx|declare -\w+|readonly|ENV|ARG) +|\$env:|Environment=)?", re.I
)
_LABEL = re.compile(r"[\s#*>+-]*(?:[A-Z][A-Za-z]* (?:[A-Za-z]+ ){0,2})?")
# In `PGPASSWORD=x psql -h db`, the value is only the first word.
_A_COMMAND_FOLLOWS = re.compile(
    r"[=|&;\\]| -|\./|^\S+ +(?:psql|pg_|mysql|npm|npx|node|python|docker|make|go |cargo|git|uv |bash|sh )"
)
_NEXT_PAIR = re.compile(r"[;&][A-Za-z][\w .-]{0,40}=")
_BLOCK = re.compile(r"[|>][+-]?\d?\r?$", re.MULTILINE)
_HERE_DOCUMENT = re.compile(r"<<[-~]?['\"]?(\w+)['\"]?\r?\n((?s:.){1,8000}?)\n\s*\1\b")
_STRING_OVER_LINES = re.compile(r'"(\w[^"]{1,8000}+)"\r?$', re.MULTILINE)
_CHANGE = re.compile(r"""["'] +(?:->|=>) +""")
_A_STRING = re.compile(r"""(?:(?P<otherwise>\|\||\?\?|\?:|\bor) ?|(?P<default>default ?[=:(] ?))?(?=["'`])""")
_MEMBER = re.compile(r"""(?:- +)?(?:["']?(?P<key>[\w./-]+)["']?: +)?""")


class _Assignment(NamedTuple):
    text: str
    name: Name
    sign: str
    at: int
    """Where the value starts."""

    @property
    def lead(self) -> str:
        return self.text[line_start(self.text, self.name.start) : self.name.start]

    @property
    def starts_its_line(self) -> bool:
        is_a_label = self.sign == ":" and _LABEL.fullmatch(self.lead)
        return bool(is_a_label or _LEAD.fullmatch(self.lead))

    @property
    def is_tight(self) -> bool:
        return self.sign in ("=", ":-") and not self.text[self.at - 1].isspace()

    def is_no_code(self, value: str, end: int) -> bool:
        """Say whether this is an option, a property, a query or a variable of the environment."""
        name = self.name.text
        is_a_property = "." in name and not name.startswith(("self.", "this."))
        is_among_pairs = self.lead.endswith(("?", "&", ";")) or _NEXT_PAIR.match(self.text, end)
        is_a_setting = name.isupper() or name.startswith("-") or is_a_property or bool(is_among_pairs)
        return self.is_tight and is_a_setting and not value.startswith("$") and not self.is_in_a_call(end)

    def is_in_a_call(self, end: int) -> bool:
        return self.text.startswith((",", ")"), end) or self.lead.endswith(("(", ", "))


def assigned_values(passage: Passage) -> Iterator[Span]:
    text = passage.text
    read_brackets = masked = 0
    for name in passage.names:
        sign = _SIGN.match(text, name.end) if name.end > masked else None
        if sign is None or (not sign["closing"] and values.closes_a_string(text, sign.end())):
            continue
        if not brackets.OPENING.match(text, sign.end()):
            spans = list(_value_of(_Assignment(text, name, sign["sign"], sign.end())))
            # A name inside a secret is a part of that secret.
            masked = spans[0][1] if spans and spans[0][0] <= sign.end() + 1 else masked
            yield from spans
        elif sign.end() >= read_brackets:
            members, read_brackets = brackets.scalars(text, sign.end())
            yield from (each.span for each in members if _is_secret_member(text, each.key, each.span, name))


def value_at(text: str, at: int, name: Name) -> Iterator[Span]:
    """Give the value that starts here, if it is a secret under this name."""
    return _value_of(_Assignment(text, name, ":", at), has_its_line=True)


def _value_of(assignment: _Assignment, *, has_its_line: bool = False) -> Iterator[Span]:
    text, name, sign, at = assignment
    if "==" in sign or "!=" in sign:
        name = name._replace(telling=min(name.telling, Telling.LIKELY))
    if values.quoted(text, at):
        yield from _strings(text, at, name, may_span_lines=sign == "=")
    elif document := _HERE_DOCUMENT.match(text, at):
        yield from _if_secret(text, document.span(2), name)
    elif _BLOCK.match(text, at) or not text[at : line_end(text, at)].strip():
        yield from _below(assignment)
    elif span := _unquoted(assignment, has_its_line):
        yield span
    else:
        yield from _strings_in_code(text, at, name)


def _strings(text: str, at: int, name: Name, *, may_span_lines: bool) -> Iterator[Span]:
    """Give a string, and the one that it changes to in a plan: `"old" -> "new"`."""
    several_lines = may_span_lines and _STRING_OVER_LINES.match(text, at)
    span = several_lines.span(1) if several_lines else values.quoted(text, at)
    while span:
        yield from _if_secret(text, span, name)
        change = _CHANGE.match(text, span[1])
        span = values.quoted(text, change.end()) if change else None


def _unquoted(assignment: _Assignment, has_its_line: bool) -> Span | None:
    if assignment.is_tight and assignment.starts_its_line:
        return _setting(assignment)
    if has_its_line or assignment.starts_its_line:
        return _rest_of_line(assignment) or _word(assignment)
    return _word(assignment)


def _setting(assignment: _Assignment) -> Span | None:
    """Read NAME=value on a line of its own: a variable of the environment, or an argument in code."""
    text, name, _, at = assignment
    start, end = values.rest_of_line(text, at)
    value = text[start:end]
    is_in_a_string = any(quote in assignment.lead for quote in "\"'")
    if is_in_a_string or (" " in value and (value.startswith("$") or _A_COMMAND_FOLLOWS.search(value))):
        return _word(assignment)
    if value.endswith(",") and looks.is_code(value):
        return None
    if not name.text.isupper():
        is_an_argument = value.endswith((",", ")")) or name.text.startswith("-")
        if is_an_argument or looks.is_code(value) or _NEXT_PAIR.search(value):
            return _word(assignment)
    elif words_in(name.text)[-1] in ("key", "token", "pass") and len(words_in(value)) == 1 and len(value) > 9:
        name = name._replace(telling=Telling.SURELY)
    is_expanded = value.startswith("$") and looks.is_code(value)
    return (start, end) if not is_expanded and looks.is_secret(value, name) else None


def _rest_of_line(assignment: _Assignment) -> Span | None:
    """Read `name: value` or `name = value` on a line of its own: a setting, or a statement in code."""
    text, name, sign, at = assignment
    start, end = values.rest_of_line(text, at)
    value = text[start:end]
    if value.endswith((",", ";")) or looks.is_placeholder(value):
        return None
    if " " in value:
        return (start, end) if name.telling == Telling.SURELY and looks.is_phrase(value) else None
    is_short_variable = sign != ":" and looks.is_plain_word(value) and (len(value) <= 8 or assignment.lead)
    # In YAML a name in capitals is a variable of the environment, and its value is no type.
    is_environment = sign == ":" and name.text.isupper() and value.isidentifier() and assignment.lead
    is_code = looks.is_a_type(value) if is_environment else looks.is_code(value)
    if is_short_variable or is_code:
        return None
    return (start, end) if looks.is_secret(value, name) else None


def _word(assignment: _Assignment) -> Span | None:
    """Read a value among other things on its line."""
    text, name, _, at = assignment
    start, end = values.word(text, at)
    value = text[start:end]
    if not looks.is_secret(value, name):
        return None
    if assignment.is_no_code(value, end):
        return start, end
    if looks.is_code(value):
        return None
    # Elsewhere a plain word is a variable, or the next word of a sentence.
    may_be_plain = assignment.is_tight and not assignment.is_in_a_call(end)
    is_number_in_data = value.isdigit() and text.startswith((",", "}", "\n"), end)
    is_secret = may_be_plain or is_number_in_data or looks.looks_secret(value, name.telling)
    return (start, end) if is_secret else None


def _strings_in_code(text: str, at: int, name: Name) -> Iterator[Span]:
    """Give the strings of an expression that are its fallback, or that look like a secret."""
    start, end = at, min(line_end(text, at), at + 300)
    if not looks.is_code(text[at:end].partition(" ")[0]) and not text.startswith(("new ", "[]", "&"), at):
        return
    while opening := _A_STRING.search(text, at, end):
        span = values.quoted(text, opening.end())
        if span is None or _starts_another_member(text[at : opening.start()]):
            return
        value = text[slice(*span)]
        is_a_key = text.endswith(("[", "get("), 0, opening.start())
        stands_out = not is_a_key and looks.looks_secret(value, min(name.telling, Telling.LIKELY))
        is_in_a_call = text.count("(", start, span[0]) > text.count(")", start, span[0])
        is_fallback = opening["default"] or (opening["otherwise"] and not is_in_a_call)
        if (is_fallback or stands_out) and looks.is_secret(value, name):
            yield span
        at = span[1] + 1


def _starts_another_member(code: str) -> bool:
    return "," in code and "(" not in code and code.strip() != ","


def _below(assignment: _Assignment) -> Iterator[Span]:
    """Give what stands under a key that ends its line: a text, a list or a mapping."""
    text, name, sign, at = assignment
    if sign != ":":
        yield from _continued(text, at, name)
        return
    if not assignment.starts_its_line:
        return
    lines = values.lines_below(text, name.start)
    if _BLOCK.match(text, at):
        if lines and (name.telling == Telling.SURELY or _has_a_secret(text, lines)):
            yield lines[0][0], lines[-1][1]
        return
    for start, end in lines:
        member = _MEMBER.match(text, start, end)
        assert member
        span = values.quoted(text, member.end()) or values.rest_of_line(text, member.end())
        value = text[slice(*span)]
        is_bare_data = " " not in value and not value.endswith(":") and not looks.is_code(value)
        is_only_named = text.startswith("- ", start) and not looks.looks_secret(value)
        if is_bare_data and not is_only_named and _is_secret_member(text, member["key"], span, name):
            yield span


def _continued(text: str, at: int, name: Name) -> Iterator[Span]:
    """Give the string that a formatter has moved to the next line."""
    rest = text[at : at + 200]
    if span := values.quoted(text, at + len(rest) - len(rest.lstrip())):
        yield from _if_secret(text, span, name)


def _is_secret_member(text: str, key: str | None, span: Span, name: Name) -> bool:
    """Judge a value inside a list or a mapping that a telling name holds."""
    value = text[slice(*span)]
    # A list of plain words under one password is more likely its rules, such as "required".
    is_alone = key == "value" or name.text.endswith(("s", "S")) or not looks.is_plain_word(value)
    if key in (None, "value"):
        return is_alone and looks.is_secret(value, name)
    return not is_about_a_secret(key) and looks.looks_secret(value, min(name.telling, Telling.LIKELY))


def _has_a_secret(text: str, lines: list[Span]) -> bool:
    return any(looks.looks_secret(text[start:end]) for start, end in lines)


def _if_secret(text: str, span: Span, name: Name) -> Iterator[Span]:
    if looks.is_secret(text[slice(*span)], name):
        yield span
