"""What survives of a list whose middle was cut out, written again as text that can be read."""

import re
from typing import Any, NamedTuple

from toolview.core import exact_json
from toolview.formats.json_values import SYNTAXES, ValueAt, are_records, read_sequence
from toolview.formats.truncated_strings import TORN_ESCAPE, unescaped
from toolview.formats.truncated_text import GAP

_SEPARATOR = re.compile(r"\s*+,?\s*")
# The start of a list of records or of rows.
_LIST = re.compile(r"\[\s*+(?=[{\[(])")
# A string may lack its end. Otherwise each quote inside it would start another search for one.
_STRING_OR_BRACKET = re.compile(r""""(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?|[\[\]{}]""")
# The start of a line, or what follows a sentence's colon, where a value opens.
_VALUE_START = re.compile(r"(?:^|: )(?=[\[{]\s*+[\"'{\[(])", re.MULTILINE)
# "- name:" over an indented line, or "Title:" at the start of a paragraph and over another label
_RECORD_OPENER = re.compile(
    r"(?:^(?=- .*+\n  )|(?:\A|\n\n)(?=.*+\n(?:- )?\w[\w ]{0,40}:))((?:- )?\w[\w ]{0,40}:)", re.MULTILINE
)
# Python would have put such a key in single quotes.
_OPENS_AS_JSON = re.compile(r"""[\[\s]*+\{\s*+"[^"'\n]*+":""")
_CLOSERS = {"[": "]", "{": "}"}
_MAX_ATTEMPTS = 20


class Mended(NamedTuple):
    """`head` has the whole items before the gap, and `joined` those after it too. `torn` is left over."""

    head: str
    joined: str
    torn: list[str]
    items_before: int | None = None


def mend_lines(head: str, tail: str) -> Mended:
    """Join the whole items on each side of the gap. An item is a line, or a record of several lines."""
    opener = _record_opener(head)
    before, _, torn_end = head.rpartition(f"\n{opener}")
    torn_start, found, after = tail.partition(f"\n{opener}")
    return Mended(before, before + found + after, [opener + torn_end, torn_start])


def _record_opener(text: str) -> str:
    """Give the label with which each record of several lines starts. Empty if there are no such records."""
    labels = _RECORD_OPENER.findall(text)
    return labels[-1] if labels and labels.count(labels[-1]) > 1 else ""


def mend_string(head: str, tail: str) -> str:
    """Join the two sides of a gap that may lie inside one JSON string."""
    return head.rstrip("\\") + GAP.replace("\n", "\\n") + tail


def mend_record(head: str) -> str | None:
    """Close an object that breaks off in a text. Half an item or half an address would pass for a whole."""
    if not head.startswith("{") or not _OPENS_AS_JSON.match(head):
        return None
    last = _STRING_OR_BRACKET.findall(head)[-1]
    before, _, after = head.rpartition(last)
    is_in_a_string = last.startswith('"') and after in ("", "\\")
    torn = unescaped(last[1:], TORN_ESCAPE) if is_in_a_string else None
    if torn is None or len(torn.split(maxsplit=1)) < 2:
        return None
    closers = _closers(before)
    return before + exact_json.dumps(f"{torn}…") + closers if set(closers) == {"}"} else None


def mend_list(head: str, tail: str) -> Mended | None:
    """Join the whole items of the JSON or Python list that the gap falls in."""
    start = _VALUE_START.search(head)
    if start is None:
        return None
    syntaxes = [exact_json.value_at] if _OPENS_AS_JSON.match(head, start.end()) else SYNTAXES
    if any(read_sequence(head, start.end(), syntax, _SEPARATOR).values for syntax in syntaxes):
        return None
    at = start.end()
    for _ in range(_MAX_ATTEMPTS):
        opening = _LIST.search(head, at)
        if opening is None:
            return None
        runs = {syntax: read_sequence(head, opening.end(), syntax, _SEPARATOR) for syntax in syntaxes}
        value_at = max(runs, key=lambda syntax: runs[syntax].end)
        items, at = runs[value_at]
        # A list that closes before the gap is not the one, and one with no whole item may hold it.
        if items and not head.startswith("]", at):
            frame = head[start.end() : opening.end()]
            mended = _joined(head[:at], head[at:], tail, frame, items, value_at)
            return mended._replace(items_before=len(items))
    return None


def _item_start(first_item: object) -> re.Pattern[str]:
    if isinstance(first_item, dict) and are_records([first_item]):
        return re.compile(rf"""\{{\s*+["']{re.escape(next(iter(first_item)))}["']""")
    return re.compile(r"\{" if isinstance(first_item, dict) else r"[\[(]")


def _are_alike(earlier: list[Any], later: list[Any]) -> bool:
    """Say whether records after a gap can belong to the list before it: some have no key that is new."""
    if not are_records(earlier) or not are_records(later):
        return True
    known = {key for record in earlier for key in record}
    return any(record.keys() <= known for record in later)


def _joined(whole: str, torn: str, tail: str, frame: str, earlier: list[Any], value_at: ValueAt) -> Mended:
    """Find the items that end the list. Nested ones can look the same, but are not followed by its end."""
    before = whole.rstrip().removesuffix(",")
    alone = before + _closers(frame)
    item_start = _item_start(earlier[0])
    at = 0
    for _ in range(_MAX_ATTEMPTS):
        start = item_start.search(tail, at)
        if start is None:
            break
        items, end = read_sequence(tail, start.start(), value_at, _SEPARATOR, start[0][0])
        if items and _are_alike(earlier, items) and _closes(frame, tail[end:], value_at):
            return Mended(alone, f"{before},{tail[start.start() :]}", [torn, tail[: start.start()]])
        at = max(end, start.end())
    return Mended(alone, alone, [torn, tail])


def _closers(frame: str) -> str:
    """Give the brackets that would close all that is open at the end of a text."""
    wanted = []
    for token in _STRING_OR_BRACKET.findall(frame):
        if token in _CLOSERS:
            wanted.append(_CLOSERS[token])
        elif wanted and token == wanted[-1]:
            wanted.pop()
    return "".join(reversed(wanted))


def _closes(frame: str, after: str, value_at: ValueAt) -> bool:
    text = frame + after
    try:
        _, end = value_at(text, 0)
    except ValueError:
        return False
    return not text[end:].lstrip().startswith((",", "]", "}"))
