"""Where likely secrets lie in a piece of text."""

import re
from collections.abc import Iterator

from toolview.masking import columns, keyed
from toolview.masking.nested import Span

_TOKEN = re.compile(
    r"""
      gh[pousr]_[A-Za-z0-9]{20,} | github_pat_\w{20,} | glpat-[\w-]{20,}
    | npm_[A-Za-z0-9]{30,} | pypi-AgE[\w-]{20,}
    | (?:(?<![A-Za-z0-9])|(?<=\\[nrt])|(?<=\dm))sk-(?=[\w-]{0,200}[\dA-Z])[\w-]{20,}
    | [sr]k_(?:live|test)_[A-Za-z0-9]{16,} | whsec_[A-Za-z0-9]{20,} | hf_[A-Za-z0-9]{30,} | tvly-[\w-]{20,}
    | xox[abeprs]-[A-Za-z0-9-]{10,} | xapp-\d-[A-Za-z0-9-]{10,} | hooks\.slack\.com/services/[\w/]{20,}
    | A[KS]IA[A-Z0-9]{16} | AIza[\w-]{30,} | ya29\.[\w-]{20,} | SG\.[\w-]{20,64}\.[\w-]{20,}
    | (?:(?<![\w-])|(?<=\\[nrt])|(?<=\dm))eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*
    """,
    re.VERBOSE | re.ASCII,
)
# Searching for a literal is many times faster than for a pattern, so patterns are tried only at these.
_TOKEN_STARTS = """ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- npm_ pypi-AgE sk- sk_ rk_
    whsec_ hf_ tvly- xox xapp- hooks.slack AKIA ASIA AIza ya29. SG. eyJ"""
_UNQUOTED = r"""[^\s"'\\]"""
_QUOTE = r"""(?:\\{0,8}["'])?"""


def _option(program: str, option: str) -> str:
    """The value of a short option that means a password only to this program."""
    return rf"{program}(?: [^\n|;&]{{0,300}}?)?? (?-i:{option}){_QUOTE}(?![$<-])({_UNQUOTED}{{3,}})"


# Each pattern's first group is the secret. It is searched for only where the text has all of its hints.
_VALUES = [
    (hints.split(), re.compile(pattern, re.IGNORECASE))
    for hints, pattern in (
        (":// @", rf"://[^\s:/@\"']{{0,200}}:(?!\d{{1,5}}/)((?:(?!://){_UNQUOTED}){{1,500}})@"),
        (":// @", r"://([\w.~-]{16,500})@"),
        ("authorization", rf"authorization{_QUOTE}[:=,][ \t]{{0,9}}{_QUOTE}[a-z-]{{3,20}} +({_UNQUOTED}+)"),
        ("digest response=", rf"response={_QUOTE}(\w{{16,}})"),
        ("bearer", r"bearer +(?=[\w.~+/-]{0,200}\d)([\w.~+/=-]{12,})"),
        ("cookie:", r"cookie: +([^\s\"'\\=]{1,200}=(?:[^\n\"'\\]|(?<==)\"[^\n\"]{0,4096}+\")++)"),
        ("--", rf"--(?:password|token|secret|api-key){_QUOTE}(?:, ?| +){_QUOTE}(?![$<-])({_UNQUOTED}{{4,}})"),
        ("password", rf"password(?:{_QUOTE}, ?| +(?=\\*['\"]))\\*['\"]({_UNQUOTED}{{4,}})\\*['\"][;)]"),
        ("secret_access_key", rf"secret_access_key +({_UNQUOTED}{{16,}})"),
        ("env", rf"(?-i:ENV \w{{0,60}}(?:PASSWORD|SECRET|TOKEN|KEY)) +(?!\$)({_UNQUOTED}+)"),
        ("sig=", r"[?&;]sig=([\w%+/=.-]{12,})"),
        ("mysql -p", _option("mysql[a-z]{0,6}", "-p")),
        ("mariadb -p", _option("mariadb[a-z-]{0,6}", "-p")),
        ("sshpass -p", _option("sshpass(?= -p)", "-p ?")),
        ("login -p", _option("(?:docker|podman|az) login", "-p ")),
        ("redis-cli -a", _option("redis-cli", "-a ")),
        ("machine login password", rf"machine\s+\S+\s+login\s+\S+\s+password +({_UNQUOTED}+)"),
        ("curl -u", rf" (?:-u|--user) {_QUOTE}[^\s:]{{1,200}}:(?!\$)({_UNQUOTED}+)"),
    )
]
_ESCAPED_ASCII = re.compile(r"\\u00[2-7]")
_KEY_MARK = re.compile(r"-----(BEGIN|END) [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----")
_KEY_LINE = re.compile(r"(?<!\\)[A-Za-z0-9+/=]{16,}")
_SHORT_KEY_LINE = re.compile(r"(?<!\\)[A-Za-z0-9+/=]++(?=\r?\n|\\+[rn])")
_LONGEST_KEY = 14_000


def may_hold_secret(text: str) -> bool:
    """Quick, and true also where the secret shows only once JSON's escapes are undone."""
    if "\\" in text:
        text = text.replace("\\t", "\t").replace("\\/", "/").replace("\\n", "\n").replace("\\u001b", "\x1b")
    if "PRIVATE KEY" in text or _ESCAPED_ASCII.search(text):
        return True
    lowered = _lowered(text)
    return keyed.names_a_secret(text, lowered) or any(_spans(text, lowered))


def secret_spans(text: str) -> Iterator[Span]:
    yield from _spans(text, _lowered(text))
    if "PRIVATE KEY" in text:
        yield from _private_key_lines(text)


def _lowered(text: str) -> str:
    """At the same length, which `İ` alone would change."""
    return text.replace("İ", "i").lower()


def _spans(text: str, lowered: str) -> Iterator[Span]:
    for start in _TOKEN_STARTS.split():
        at = text.find(start)
        while at >= 0:
            token = _TOKEN.match(text, at)
            if token:
                yield token.span()
            at = text.find(start, token.end() if token else at + 1)
    for hints, pattern in _VALUES:
        if all(hint in lowered for hint in hints):
            yield from (value.span(1) for value in pattern.finditer(text))
    yield from keyed.keyed_spans(text, lowered)
    yield from columns.column_spans(text, lowered)


def _private_key_lines(text: str) -> Iterator[Span]:
    """Only the key's own characters, so that line numbers and signs survive. A cut key has one mark."""
    marks = list(_KEY_MARK.finditer(text))
    for before, after in zip([None, *marks], [*marks, None], strict=True):
        begun, ended = before is not None and before[1] == "BEGIN", after is not None and after[1] == "END"
        start, end = before.end() if before else 0, after.start() if after else len(text)
        if begun or ended:
            start, end = (
                (start, min(end, start + _LONGEST_KEY)) if begun else (max(start, end - _LONGEST_KEY), end)
            )
            yield from (line.span() for line in _KEY_LINE.finditer(text, start, end))
        if ended:
            tail = start if begun else max(start, end - 80)
            yield from (line.span() for line in _SHORT_KEY_LINE.finditer(text, tail, end))
