"""Values that are secret because of the name they stand under: in settings, code, headers and tables."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

_KEY_KINDS = ("api", "access", "secret", "private", "auth", "signing", "encryption", "account")
_AFTER_A_KIND = "|".join(f"(?<={kind}{gap})" for kind in _KEY_KINDS for gap in ("", "[ _-]"))
_WORD = rf"""(?:
      (?:pass(?:word|wd|phrase)|secret)s?(?:_[a-z]{{2,12}}){{0,2}}
    | (?<=[_"'])pass | pwd | token | credentials?
    | auth(?:orization|(?<=["']auth)) | cookie | signature(?==)
    | (?=key)(?:{_AFTER_A_KIND}|(?-i:(?<=[A-Z]_)(?=KEY)))keys? | key-data
)"""
_FLAGS = re.VERBOSE | re.IGNORECASE
_COLOURS = r"(?:\x1b\[[\d;]{0,20}[mK]){0,4}"
_QUOTE = r"""\\{0,8}["']"""
# Searching for a literal is many times faster than for a pattern, so `_ASSIGNED` is tried only at these.
_STARTS = [
    re.compile(start + r"""[\w-]{0,40}+(?:\x1b\[[\d;]*[mk]|[\\"'\]*]){0,12}+[ \t]{0,40}+[:=>]""")
    for start in ("pass", "pwd", "secret", "token", "credential", "auth", "cookie", "signature", "key")
]
_SECRET_KEY = re.compile(_WORD + r"\Z", _FLAGS)
_NAMED = re.compile(_WORD + rf"{_QUOTE}\s*[:,]", _FLAGS)
_ASSIGNED = re.compile(
    rf"""{_WORD} (?:{_QUOTE}\]?|\*\*)? {_COLOURS} (?::\ ?[a-z][\w.\[\]|\ ]{{0,30}}?(?=\ =\ ))?
    (?P<sign>[ \t]{{0,40}}(?::=|=>|[:=]|>(?=[^<\n]{{1,500}}</)))(?:\*\*(?=\ ))?
    {_COLOURS} [ \t]{{0,40}} {_COLOURS}
    (?P<below>(?:[|>][+-]?)?\r?\n[ \t]{{1,40}}(?![\w-]{{1,80}}:\s))?
    (?:\[|\{{{_QUOTE}\w{{1,40}}{_QUOTE}:\ )?
    (?: [bfr]?(?P<quote>\"\"\"|'''|{_QUOTE})(?P<quoted>[^\n]{{0,8000}}?)(?<!\\)(?P=quote)
      | (?:{_QUOTE})?(?P<bare>(?:[^\s"'\\,;&<>{{}})\]\x1b]|[;&](?![\w ]{{1,40}}=)(?=\w)){{1,8000}}+) )""",
    _FLAGS,
)
_PAIRED = re.compile(
    rf"{_WORD}(?:{_QUOTE})?,?\s{{0,80}}(?:{_QUOTE})?value(?:{_QUOTE})?:\ ?(?:{_QUOTE})?([^\s\"'\\]+)", _FLAGS
)
_REST_OF_A_PASSPHRASE = re.compile(r"(?: [^\s\"'\\#,;:=(){}]{1,80}){1,8}(?=\r?\n|\Z)")
_NO_SECRET = re.compile(
    r"true|false|null|none|nil|str|string|int|bool|bytes|bearer|basic|digest|token|\[?masked\]?|[*=|]*"
    r"|\$(?:[{(].*|(?-i:[A-Z_]*))|<.*>|\{.*\}|[=/~].*",
    re.IGNORECASE,
)
_CODE = re.compile(r"[A-Za-z_][\w.]*[(\[](?:[a-z_.(\[]*|\d{1,2})|[A-Za-z_.]*[_.][A-Za-z_.]*|[A-Za-z]{0,8}")
_CALL = re.compile(r"[a-z_][a-z_.]*[(\[].*", re.IGNORECASE)


def is_secret_key(name: str) -> bool:
    return _SECRET_KEY.search(f'"{name[-60:]}') is not None


def names_a_secret(text: str, lowered: str) -> bool:
    """Whether a quoted name in the text is a secret's, whatever follows it."""
    return any(_NAMED.match(text, at) for at in _words(lowered))


def keyed_spans(text: str, lowered: str) -> Iterator[Span]:
    covered = 0
    for at in _words(lowered):
        assigned = _ASSIGNED.match(text, at) if at >= covered else None
        if assigned and (span := _assigned_value(assigned)):
            covered = span[1]
            yield span
    if "value" in lowered:
        yield from (pair.span(1) for pair in _PAIRED.finditer(text))
    yield from _secret_columns(text)


def _words(lowered: str) -> list[int]:
    return sorted(word.start() for pattern in _STARTS for word in pattern.finditer(lowered))


def _assigned_value(match: re.Match[str]) -> Span | None:
    group = "bare" if match["quoted"] is None else "quoted"
    value, (start, end) = match[group], match.span(group)
    if _NO_SECRET.fullmatch(value):
        return None
    if group == "quoted":
        return start, end
    # `token = other_name` and `secret=get()` are code.
    if (match["sign"].startswith(" ") or match["below"]) and _CODE.fullmatch(value):
        return None
    if _CALL.fullmatch(value) and match.string[end : end + 1] in (")", "]", '"', "'", "\\", ","):
        return None
    rest = _REST_OF_A_PASSPHRASE.match(match.string, end) if match[0][:4].lower() == "pass" else None
    return start, rest.end() if rest and match["sign"] == ":" else end


def _secret_columns(text: str) -> Iterator[Span]:
    """In CSV, TSV or a Markdown table that starts within the first few lines."""
    at = 0
    for header in text[:4000].split("\n")[:5]:
        at += len(header) + 1
        for delimiter in (mark for mark in "|\t," if mark in header):
            names = [name.strip(' "\r') for name in header.split(delimiter)]
            secret = [len(name) < 40 and " " not in name and is_secret_key(name) for name in names]
            if any(secret):
                yield from _cells(text, at, delimiter, secret)


def _cells(text: str, at: int, delimiter: str, secret: list[bool]) -> Iterator[Span]:
    cell = re.compile(
        rf' *(?:"((?:[^"\n]|"")*+)"|([^{delimiter}\r\n]*))[^{delimiter}\n]*([{delimiter}\n]|\Z)'
    )
    while at < len(text):
        row: list[re.Match[str]] = []
        while len(row) <= len(secret) and (found := cell.match(text, at)):
            row.append(found)
            at = found.end()
            if found[3] != delimiter:
                break
        if len(row) != len(secret):
            return
        for found in (found for found, hidden in zip(row, secret, strict=True) if hidden):
            group = 1 if found[1] is not None else 2
            if found[group].strip("-: "):
                yield found.start(group), found.start(group) + len(found[group].rstrip())
