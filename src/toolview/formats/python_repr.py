"""Python's `repr` of rows, read as JSON values. It is parsed here, and never evaluated."""

import ast
import datetime
import re
import warnings
from typing import Any

from toolview.core import exact_json
from toolview.core.text import encodable

_TOKEN = re.compile(
    r"""\s*+(?:
      (?P<string>b?(?:'(?:[^'\\\n]++|\\.)*+'|"(?:[^"\\\n]++|\\.)*+"))
    | (?P<number>-?\d[\d.]*+(?:[eE][+-]?\d++)?|-?inf\b|nan\b)
    | (?P<opaque><[^<>\n]{1,200}>)
    | (?P<name>[A-Za-z_][\w.]*+)
    | (?P<mark>[][{}(),:=])
    )""",
    re.VERBOSE,
)
_CONSTANTS = {"None": None, "True": True, "False": False}
_TIMES = {
    "datetime.datetime": datetime.datetime,
    "datetime.date": datetime.date,
    "datetime.time": datetime.time,
}


def value_at(text: str, start: int) -> tuple[Any, int]:
    """Read the value that starts here, and say where it ends. Raises ValueError."""
    parser = _Parser(text, start)
    return parser.value(0), parser.at


class _Parser:
    def __init__(self, text: str, at: int) -> None:
        self.text, self.at = text, at

    def value(self, depth: int) -> Any:
        token = self._next()
        if depth >= exact_json.MAX_DEPTH:
            raise ValueError("nested too deeply")
        if token["string"]:
            return _string(token["string"])
        if token["opaque"]:
            return token["opaque"]
        if token["number"]:
            return exact_json.Number(token["number"])
        if token["name"]:
            return _CONSTANTS[token["name"]] if token["name"] in _CONSTANTS else self._call(token, depth)
        if token["mark"] == "{":
            return self._members(depth)
        if token["mark"] not in "[(":
            raise ValueError("not a value")
        items: list[Any] = []
        while self._continues("]" if token["mark"] == "[" else ")", bool(items)):
            items.append(self.value(depth + 1))
        return items

    def _next(self) -> re.Match[str]:
        token = _TOKEN.match(self.text, self.at)
        if token is None:
            raise ValueError("not a Python literal")
        self.at = token.end()
        return token

    def _accept(self, mark: str) -> bool:
        token = _TOKEN.match(self.text, self.at)
        if token is None or token["mark"] != mark:
            return False
        self.at = token.end()
        return True

    def _continues(self, closing: str, after_item: bool) -> bool:
        separated = not after_item or self._accept(",")
        if self._accept(closing):
            return False
        if not separated:
            raise ValueError("a comma is missing")
        return True

    def _members(self, depth: int) -> dict[str, Any]:
        members: dict[str, Any] = {}
        while self._continues("}", bool(members)):
            key = self.value(depth + 1)
            if not isinstance(key, str) or key in members or not self._accept(":"):
                raise ValueError("not a record's key")
            members[key] = self.value(depth + 1)
        return members

    def _call(self, name: re.Match[str], depth: int) -> Any:
        """Read something like `Decimal('1.10')`. What has no plainer form keeps its source text."""
        if not self._accept("("):
            if "." not in name["name"]:
                raise ValueError("a bare word")
            return name["name"]
        arguments: list[Any] = []
        keywords = False
        while self._continues(")", bool(arguments)):
            if keyword := _KEYWORD.match(self.text, self.at):
                self.at, keywords = keyword.end(), True
            arguments.append(self.value(depth + 1))
        plain = None if keywords else _plain_form(name["name"], arguments)
        return self.text[name.start("name") : self.at] if plain is None else plain


_KEYWORD = re.compile(r"\s*+\w++=")


def _plain_form(name: str, arguments: list[Any]) -> Any:
    only = arguments[0] if len(arguments) == 1 and isinstance(arguments[0], str) else None
    if only is not None and name in ("Decimal", "UUID"):
        return exact_json.Number(only) if name == "Decimal" else only
    try:
        return str(_TIMES[name](*(int(str(argument)) for argument in arguments)))
    except (KeyError, TypeError, ValueError, OverflowError):
        return None


def _string(source: str) -> str:
    if source.startswith("b"):
        # Bytes with no escape are printable ASCII, which is how caches and queues give their texts.
        return source if "\\" in source else source[2:-1]
    if "\\" not in source:
        return source[1:-1]
    try:
        with warnings.catch_warnings(action="ignore"):
            return encodable(str(ast.literal_eval(source)))
    except SyntaxError:
        raise ValueError("not a string literal") from None
