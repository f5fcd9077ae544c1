"""Python's `repr` of rows and objects, read as JSON values. It is parsed here, and never evaluated."""

import ast
import datetime
import re
import warnings
from typing import Any

from toolview.core import exact_json
from toolview.core.record_keys import CLASS_KEY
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
# "Tea(name=", or "name='Sencha' tins=", as Pydantic prints a model
_OPENS_AN_OBJECT = re.compile(r"[A-Z]\w*+\(\w++=|[a-z_]\w*+=(?=['\[{\dA-Z-])")
_KEYWORD = re.compile(r"\s*+(\w++)=")
# "ValueError", or a participle such as "Cancelled"
_NAMES_AN_OUTCOME = re.compile(
    r"Err|Exception|Fail|Forbidden|Invalid|NotFound|Timeout|Warning|[^e]ed(?![a-z])"
)
# No `repr` has a single backslash there.
_PATH_ON_WINDOWS = re.compile(r"'[A-Za-z]:\\(?!\\)")
_IN_UTC = re.compile(r"\s*+tzinfo=(?:datetime\.timezone\.utc|TzInfo\((?:0|UTC)\)|tzutc\(\))(?=\))")


def is_likely_an_object(text: str) -> bool:
    return _OPENS_AN_OBJECT.match(text) is not None


def parse_object(text: str) -> dict[str, Any]:
    """Read a text that is wholly one object, with or without its class. Raises ValueError."""
    if _PATH_ON_WINDOWS.search(text):
        raise ValueError("not written by Python")
    parser = _Parser(text.rstrip(), 0)
    value = parser.bare_fields() if _KEYWORD.match(text) else parser.value(0)
    if not isinstance(value, dict) or parser.at < len(parser.text):
        raise ValueError("not one object")
    return value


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

    def bare_fields(self) -> dict[str, Any]:
        """Read fields that only spaces part. A log's line has such fields too, but no Python in them."""
        fields: dict[str, Any] = {}
        while (keyword := _KEYWORD.match(self.text, self.at)) and keyword[1] not in fields:
            self.at = keyword.end()
            fields[keyword[1]] = self.value(1)
        has_python = "='" in self.text or "=[" in self.text
        if not has_python or "\n" in self.text:
            raise ValueError("not a model's fields")
        return fields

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
        arguments, fields, zone = self._arguments(depth)
        if fields and not arguments and _is_a_model(name["name"]):
            return fields | {CLASS_KEY: name["name"]}
        plain = None if fields else _plain_form(name["name"], arguments)
        if plain is None:
            return self.text[name.start("name") : self.at]
        return f"{plain}{zone}" if zone else plain

    def _arguments(self, depth: int) -> tuple[list[Any], dict[str, Any], str]:
        """Read up to the closing parenthesis: plain arguments, named ones, and a time's zone if it is UTC."""
        arguments: list[Any] = []
        fields: dict[str, Any] = {}
        zone = ""
        while self._continues(")", bool(arguments or fields)):
            if arguments and (utc := _IN_UTC.match(self.text, self.at)):
                self.at, zone = utc.end(), "+00:00"
            elif (keyword := _KEYWORD.match(self.text, self.at)) and keyword[1] not in fields:
                self.at = keyword.end()
                fields[keyword[1]] = self.value(depth + 1)
            else:
                arguments.append(self.value(depth + 1))
        return arguments, fields, zone


def _is_a_model(name: str) -> bool:
    """Take a dataclass, but neither `datetime.timedelta(days=2)` nor a class whose name is the news."""
    return name[0].isupper() and not _NAMES_AN_OUTCOME.search(name)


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
