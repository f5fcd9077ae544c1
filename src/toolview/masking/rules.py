"""Where likely secrets lie in a piece of text."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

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
_KEY_KINDS = ("api", "access", "secret", "private", "auth", "signing", "encryption", "account")
_AFTER_A_KIND = "|".join(f"(?<={kind}{gap})" for kind in _KEY_KINDS for gap in ("", "[_-]"))
_SECRET_WORD = (
    r"(?:pass(?:word|wd|phrase)|(?<=_)(?:pass|pwd)|secret|token|credentials?|authorization|cookie"
    rf"|(?=key)(?:{_AFTER_A_KIND})key)"
)
_WORD_STARTS = ("pass", "pwd", "secret", "token", "credential", "authorization", "cookie", "key")
_WORD_THEN_SIGN = [re.compile(start + r"""[a-z]{0,6}+\\{0,8}["']?\s{0,40}[:=]""") for start in _WORD_STARTS]
_JSON_KEY = re.compile(_SECRET_WORD + r'\\{0,8}"\s*:', re.IGNORECASE)
_SECRET_KEY = re.compile(_SECRET_WORD + r"\Z", re.IGNORECASE)
_ASSIGNED = re.compile(
    _SECRET_WORD
    + r"""(?:\\{0,8}["'])?(?P<sign>[ \t]{0,40}(?::=|=>|[:=])[ \t]{0,40})
    (?: (?P<quote>\\{0,8}["'])(?P<quoted>[^\n]{0,8000}?)(?<!\\)(?P=quote)
      | (?:\\{0,8}["'])?(?P<bare>[^\s"'\\,;&<>{}()\[\]]{1,8000}+)(?![(\[]) )""",
    re.VERBOSE | re.IGNORECASE,
)
_NO_SECRET = re.compile(
    r"(?:true|false|null|none|nil|str|string|int|bool|bytes|bearer|basic|token|[$<{*=|].*|\[masked\]|)", re.I
)
_VALUES = (
    (("://", "@"), re.compile(r"://[^\s:/@\"']{0,200}:([^\s/\"'\\]{1,500})@")),
    (
        ("authorization",),
        re.compile(
            r"(?i)authorization\\{0,8}[\"']?[:=][ \t]{0,9}(?:\\{0,8}[\"'])?[a-z-]{3,20} +([^\s\"'\\]+)"
        ),
    ),
    (("bearer ",), re.compile(r"(?i)bearer +(?=[\w.~+/-]{0,200}\d)([\w.~+/=-]{12,})")),
    (("cookie:",), re.compile(r"(?i)cookie: +([^\s\"'\\=]{1,200}=[^\n\"'\\]+)")),
    (("--",), re.compile(r"(?i)--(?:password|token|secret|api-key) +[\"']?([^\s\"'\\$<-][^\s\"'\\]{3,})")),
)
_ESCAPED_ASCII = re.compile(r"\\u00[2-7]")
_KEY_MARK = re.compile(r"-----(BEGIN|END) [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----")
_KEY_LINE = re.compile(r"(?<!\\)[A-Za-z0-9+/=]{16,}")
_SHORT_KEY_LINE = re.compile(r"(?<!\\)[A-Za-z0-9+/=]++(?=\r?\n|\\+[rn])")
_LONGEST_KEY = 14_000


def is_secret_key(name: str) -> bool:
    return _SECRET_KEY.search(name[-40:]) is not None


def may_hold_secret(text: str) -> bool:
    """Quick, and true also where the secret shows only once JSON's escapes are undone."""
    if "\\" in text:
        text = text.replace("\\t", " ").replace("\\/", "/")
    if "PRIVATE KEY" in text or _ESCAPED_ASCII.search(text):
        return True
    lowered = _lowered(text)
    words = _words(lowered)
    return any(_JSON_KEY.match(text, at) for at in words) or any(_spans(text, lowered, words))


def secret_spans(text: str) -> Iterator[Span]:
    lowered = _lowered(text)
    yield from _spans(text, lowered, _words(lowered))
    if "PRIVATE KEY" in text:
        yield from _private_key_lines(text)


def _lowered(text: str) -> str:
    """At the same length, which `İ` alone would change."""
    return text.replace("İ", "i").lower()


def _words(lowered: str) -> list[int]:
    return [word.start() for pattern in _WORD_THEN_SIGN for word in pattern.finditer(lowered)]


def _spans(text: str, lowered: str, words: list[int]) -> Iterator[Span]:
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
    covered = 0
    for at in sorted(words):
        assigned = _ASSIGNED.match(text, at) if at >= covered else None
        if assigned and (span := _assigned_value(assigned)):
            covered = span[1]
            yield span


def _assigned_value(match: re.Match[str]) -> Span | None:
    group = "bare" if match["quoted"] is None else "quoted"
    value = match[group]
    # `token = other_name` is code. With a digit in it, it is more likely a setting.
    is_code = group == "bare" and match["sign"].startswith(" ") and not any(map(str.isdigit, value))
    return None if is_code or _NO_SECRET.fullmatch(value) else match.span(group)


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
