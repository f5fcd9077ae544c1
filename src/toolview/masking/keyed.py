"""Values that are secret because of the name they stand under: in settings, code and headers."""

import re
from collections.abc import Iterator

from toolview.masking.nested import QUOTE, Span, scalars

WORD_STARTS = ("pass", "pwd", "secret", "token", "credential", "auth", "cookie", "signature", "key")
_KEY_KINDS = ("api", "access", "secret", "private", "auth", "signing", "encryption", "account")
_AFTER_A_KIND = "|".join(f"(?<={kind}{gap})" for kind in _KEY_KINDS for gap in ("", "[ _-]"))
_WORD = rf"""(?:
      (?:pass(?:word|wd|phrase)|secret)s?(?:_[a-z]{{2,12}}){{0,2}}
    | (?<=[_"'])pass | \bpass(?=\ ?[:=]\ ?{QUOTE}) | pwd | token | credentials?
    | (?=tokens)(?:{_AFTER_A_KIND}|(?<=refresh_))tokens
    | auth(?:orization|(?<=["']auth)) | cookie | signature(?==)
    | (?=key)(?:{_AFTER_A_KIND}|(?-i:(?<=[A-Z]_)(?=KEY)))keys? | key-data
)"""
_FLAGS = re.VERBOSE | re.IGNORECASE
_COLOURS = r"(?:\x1b\[[\d;]{0,20}[mK]){0,4}"
# Searching for a literal is many times faster than for a pattern, so `_ASSIGNED` is tried only at these.
_STARTS = [
    re.compile(start + r"""[\w-]{0,40}+(?:\x1b\[[\d;]*[mk]|[\\"'\]*]){0,12}+\s*+[:=>]""")
    for start in WORD_STARTS
]
_SECRET_KEY = re.compile(_WORD + r"\Z", _FLAGS)
_NAMED = re.compile(_WORD + rf"{QUOTE}\s*[:,]", _FLAGS)
_VALUE = rf"""(?:
      (?P<bracket>[\[{{](?=\s*+(?:{QUOTE}|[\[{{]|\w{{1,80}}:))|\((?={QUOTE}))
    | [bfr]?(?P<triple>\"\"\"|''')(?P<long>(?s:.{{0,8000}}?))(?P=triple)
    | [bfr]?(?P<quote>{QUOTE})
      (?P<quoted>[^\n]{{0,8000}}?|\w[^"']{{1,8000}}+(?=["']\r?(?:\n|\Z)))(?<!\\)(?P=quote)
    | (?:\[|{QUOTE})?(?P<bare>(?:[^\s"'\\,;&<>{{}})\]\x1b]|[;&](?![\w ]{{1,40}}=)(?=\w)){{1,8000}}+)
)"""
_ASSIGNED = re.compile(
    rf"""{_WORD} (?:{QUOTE}\]?|\*\*)? {_COLOURS} (?::\ ?[a-z][\w.\[\]|\ ]{{0,30}}?(?=\ =\ ))?
    (?P<sign>[ \t]{{0,40}}(?::=|=>|[:=]|>(?=[^<\n]{{1,500}}</)))(?:\*\*(?=\ ))?
    {_COLOURS} [ \t]{{0,40}} {_COLOURS}
    (?: [|>][+-]?\r?\n(?P<indent>\ {{1,40}}+)(?P<block>.++(?:\n++(?P=indent).++)*+)
      | (?P<below>\r?\n[ \t]{{1,40}}(?![\w-]{{1,80}}:\s))? {_VALUE} )""",
    _FLAGS,
)
_PAIRED = re.compile(
    rf"{_WORD}(?:{QUOTE})?,?\s{{0,80}}(?:{QUOTE})?value(?:{QUOTE})?:\ ?(?:{QUOTE})?([^\s\"'\\]+)", _FLAGS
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
        if assigned and assigned["bracket"]:
            members, covered = scalars(text, assigned.start("bracket"))
            yield from (m.span for m in members if not _NO_SECRET.fullmatch(text, *m.span))
        elif assigned and (span := _assigned_value(assigned)):
            covered = span[1]
            yield span
    if "value" in lowered:
        yield from (pair.span(1) for pair in _PAIRED.finditer(text))


def _words(lowered: str) -> list[int]:
    return sorted(word.start() for pattern in _STARTS for word in pattern.finditer(lowered))


def _assigned_value(match: re.Match[str]) -> Span | None:
    group = next(name for name in ("block", "long", "quoted", "bare") if match[name] is not None)
    value, (start, end) = match[group], match.span(group)
    is_docstring = match["below"] and match["triple"]
    if is_docstring or _NO_SECRET.fullmatch(value):
        return None
    if group != "bare":
        return start, end
    # `token = other_name` and `secret=get()` are code.
    if (match["sign"].startswith(" ") or match["below"]) and _CODE.fullmatch(value):
        return None
    if _CALL.fullmatch(value) and match.string[end : end + 1] in (")", "]", '"', "'", "\\", ","):
        return None
    rest = _REST_OF_A_PASSPHRASE.match(match.string, end) if match[0][:4].lower() == "pass" else None
    return start, rest.end() if rest and match["sign"] == ":" else end
