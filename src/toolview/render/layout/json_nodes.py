"""JSON values as nodes, and arguments as pairs."""

import re
import sys
from typing import Any, Literal

from toolview.cards.summaries.json import size_of
from toolview.core import exact_json
from toolview.core.phrases import Say
from toolview.core.text import file_name_of, one_line, split_lines
from toolview.fields.moments import epoch_moment, is_an_epoch
from toolview.fields.readable_forms import in_words, time_in_words
from toolview.render.control_characters import visible, visible_line
from toolview.render.highlight import highlighted
from toolview.render.layout.budget import Budget
from toolview.render.parts import Lines, Node, Pairs

_SQL = re.compile(
    r"""\s*(?: select\s[\s\S]{0,2000}?\bfrom\s+[\w."`(]+
        (?:\s*(?:$|[;,])|[\s\S]{0,2000}?\b(?:where|join|by|limit)\b)
      | insert\s+into\s | update\s+\S+\s+set\s | delete\s+from\s | with\s+(?:recursive\s+)?\w+\s+as\s*\(
      | (?:create|alter|drop)\s+(?:unique\s+)?(?:table|index|view)\s | (?-i:SELECT|PRAGMA|EXPLAIN)\s )""",
    re.VERBOSE | re.IGNORECASE,
)
_LANGUAGE_BY_KEY = {
    "sql": "sql",
    "command": "sh",
    "cmd": "sh",
    "html": "html",
    "diff": "diff",
    "patch": "diff",
}
_LONGEST_NAME = 200
_MOST_ON_A_LINE = 8
_LONGEST_LINE_OF_ITEMS = 60
_CODE_KEYS = ("code", "script", "function", "source")
_FILE_TEXT_KEYS = ("content", "contents", "old_string", "new_string")
_JAVASCRIPT = re.compile(r"\b(?:const|let|function|await tools)\b|=>")
_PYTHON = re.compile(r"^(?:import \w|from [\w.]+ import |def \w|print\()", re.MULTILINE)


def node(key: str | None, value: Any, budget: Budget, say: Say, *, counted: bool = True) -> Node:
    """Turn a value into a node.

    Each member is a line of the budget if `counted`; otherwise it shares a line.
    """
    key = key and visible_line(budget.text(key))
    if isinstance(value, str):
        return Node(key, visible(budget.text(value).replace("\r\n", "\n")), "string")
    if isinstance(value, exact_json.Number):
        return Node(key, budget.text(value.text), "number")
    if not isinstance(value, dict | list | tuple):
        return Node(
            key, budget.text(exact_json.dumps(value)), "number" if exact_json.is_number(value) else "constant"
        )
    is_one_line = counted and key is not None and _fits_on_a_line(value)
    counted = counted and not is_one_line
    children = []
    for name, child in value.items() if isinstance(value, dict) else enumerate(value):
        if budget.one_more() if counted else budget.one_more_member():
            children.append(node(str(name), child, budget, say, counted=counted))
        elif counted:
            budget.skip(lines_in_a_tree(child))
        else:
            break
    if left_out := len(value) - len(children):
        children.append(Node(None, left_out_words(left_out, say), "omitted"))
    role: Literal["object", "array"] = "object" if isinstance(value, dict) else "array"
    return Node(key, sys.intern(size_of(value, say)), role, children, is_one_line=is_one_line)


def _fits_on_a_line(value: Any) -> bool:
    """Take a short list of plain values, such as a pair of coordinates."""
    if not isinstance(value, list) or not 0 < len(value) <= _MOST_ON_A_LINE:
        return False
    if any(isinstance(item, dict | list | tuple) for item in value):
        return False
    words = "".join(map(str, value))
    return len(words) <= _LONGEST_LINE_OF_ITEMS and words.isprintable()


def left_out_words(count: int, say: Say) -> str:
    return "… " + say("{n} left out", n=count)


def cell(value: Any, budget: Budget, folded: Budget, say: Say) -> Node:
    """Turn a value that shares its line with others into a node. A list or an object goes by a name.

    The members of a list or an object are folded, and so are counted against `folded` and not `budget`.
    """
    if not isinstance(value, dict | list | tuple):
        return node(None, value, budget, say)
    made = node(None, value, folded, say, counted=False)
    if value:
        made.name = visible_line(_first_line_marked(in_words(value)))
    return made


def _first_line_marked(words: str) -> str:
    line = one_line(words, _LONGEST_NAME)
    return f"{line} …" if "\n" in words.strip() and not line.endswith("…") else line


def lines_in_a_tree(value: Any) -> int:
    if not isinstance(value, dict | list) or _fits_on_a_line(value):
        return 0
    return len(value) + sum(map(lines_in_a_tree, value.values() if isinstance(value, dict) else value))


def argument_pairs(arguments: dict[str, Any], budget: Budget, say: Say) -> Pairs:
    pairs: list[tuple[str, Node | Lines]] = []
    for key, value in arguments.items():
        lang = _language(key, value, arguments) if isinstance(value, str) else None
        if lang and not budget.spent:
            pairs.append((visible_line(key), code(split_lines(value), lang, budget)))
        elif budget.one_more():
            made = node(None, value, budget, say)
            if is_an_epoch(key, value) and (moment := epoch_moment(value)):
                made.name = time_in_words(moment, with_seconds=True)
            pairs.append((visible_line(budget.text(key)), made))
    return Pairs(pairs)


def code(lines: list[str], lang: str | None, budget: Budget) -> Lines:
    shown = budget.lines(lines)
    text = visible("\n".join(shown)).split("\n") if shown else []
    if len(text) != len(shown):
        text = [visible_line(line) for line in shown]
    return Lines(highlighted(text, lang if budget.colours else None), lang=lang)


def extension(path: str) -> str | None:
    name = file_name_of(path)
    return name.rpartition(".")[2].lower() if "." in name else None


def is_sql(key: str, value: Any) -> bool:
    return isinstance(value, str) and _language(key, value, {}) == "sql"


def _language(key: str, text: str, arguments: dict[str, Any]) -> str | None:
    """Guess an argument's language. Only colours hang on this, so a likely language will do."""
    if key in _LANGUAGE_BY_KEY:
        return _LANGUAGE_BY_KEY[key]
    if key in _CODE_KEYS:
        start = text[:2000]
        if _PYTHON.search(start):
            return "py"
        return "js" if _JAVASCRIPT.search(start) else None
    path = arguments.get("path", arguments.get("file_path"))
    if key in _FILE_TEXT_KEYS and isinstance(path, str):
        return extension(path)
    return "sql" if _SQL.match(text[:1000]) else None
