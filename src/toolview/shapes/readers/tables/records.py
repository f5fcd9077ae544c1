"""A list of records, or an empty list where records were asked for."""

import re
from itertools import takewhile

from toolview.cards import TableCard
from toolview.core.record_keys import find_key, normalize_key, words_of
from toolview.fields.problems import is_a_bad_status
from toolview.formats.json_values import Record, are_records
from toolview.shapes import vocabulary
from toolview.shapes.claims.unflagged_errors import reports_an_error
from toolview.shapes.evidence import PARSED
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.input.request import ToolRequest
from toolview.shapes.shape import Example, Reading, ValueShape

# Records that share few keys make a table of gaps, whose size grows with the square of the text's.
_MAX_CELLS_A_VALUE = 4
# "teas", but not "status", "class" or "analysis"
_PLURAL = re.compile(r"[a-z]{2,20}[^sui]s|apis|uris")
_NOT_THINGS = ("results", "contents", "details", "docs", "logs", "postgres", "kubernetes", "stats", "news")
# "CREATE TABLE …" or "UPDATE teas SET …", but not a search for "update the docs"
_WRITING_SQL = re.compile(
    r"\s*(?:(?:create|alter|drop)\s+(?:\w+\s+){0,3}(?:table|view|index|schema|database|trigger)"
    r"|(?:insert|merge)\s+(?:or \w+ )?into|update\s+\S+\s+set|delete\s+from)\s",
    re.IGNORECASE,
)
_PREPOSITIONS = ("in", "for", "by", "of", "from", "with", "on", "to")


def read(given: Enveloped) -> Reading | None:
    if given.value == []:
        return Reading(TableCard([], []), PARSED) if _means_no_results(given) else None
    table = table_of(given)
    return Reading(table, PARSED, is_checked=True) if table else None


def _means_no_results(given: Enveloped) -> bool:
    """Say whether an empty list is an answer. A write asked for none, and unfinished work has none yet."""
    request = given.request
    if request.tool_says(*vocabulary.WRITING_VERBS) and not request.tool_says(
        *vocabulary.LISTING_VERBS, "get"
    ):
        return False
    if _WRITING_SQL.match(request.sql) and "returning" not in request.sql.lower():
        return False
    if _has_tallies(given.outer) or _has_errors_in_its_metadata(given.outer) or reports_an_error(given.outer):
        return False
    status_key = find_key(given.outer, ("status", "state"))
    status = given.outer[status_key] if status_key else ""
    if normalize_key(status) in vocabulary.UNFINISHED or is_a_bad_status(status):
        return False
    return bool(given.keys or request.sql)


def _has_errors_in_its_metadata(outer: Record) -> bool:
    key = find_key(outer, ("meta", "metadata"), lambda about: isinstance(about, dict))
    return key is not None and isinstance(outer[key].get("errors"), list) and bool(outer[key]["errors"])


def _has_tallies(outer: Record) -> bool:
    """Say whether counts by group stand beside a list. A search may ask for those alone."""
    key = find_key(outer, vocabulary.TALLIES, lambda tallies: isinstance(tallies, dict))
    groups = [group for group in outer[key].values() if isinstance(group, dict)] if key else []
    return any(any(group.values()) for group in groups)


def table_of(given: Enveloped) -> TableCard | None:
    if not are_records(given.value) or is_sparse(given.value):
        return None
    title = None if given.has_a_stock_name else ".".join(given.keys)
    return TableCard.of(given.value, title=title, noun=noun_of(given))


def is_sparse(items: list[Record]) -> bool:
    columns = len(set().union(*items))
    return columns * len(items) > _MAX_CELLS_A_VALUE * sum(map(len, items)) + 100


def noun_of(given: Enveloped) -> str | None:
    """Say what the records are, by their list's name or else by the name of a tool that lists them."""
    if not given.has_a_stock_name:
        words = words_of(given.key)
        return " ".join(words) if 0 < len(words) <= 2 and _PLURAL.fullmatch(words[-1]) else None
    is_a_search = given.request.tool_says("search")
    return noun_of_tool(given.request) or ("results" if is_a_search else None)


def noun_of_tool(request: ToolRequest) -> str | None:
    """Take the plural that ends a tool's name, or that stands before its verb, as in "pods_list"."""
    words = request.operation.split("_")
    if {*vocabulary.LISTING_VERBS, "get"}.isdisjoint(words):
        return None
    # "list_files_in_folders" lists files.
    words = list(takewhile(lambda word: word not in _PREPOSITIONS, words))
    if words and words[-1] in vocabulary.LISTING_VERBS:
        words.pop()
    if not words or not _PLURAL.fullmatch(words[-1]) or words[-1] in _NOT_THINGS:
        return None
    # "list_merge_requests" lists merge requests.
    if words[-2:] == ["pull", "requests"] or (words[-3:-2] == ["list"] and words[-2] not in ("all", "my")):
        return " ".join(words[-2:])
    return words[-1]


SHAPE = ValueShape(
    name="records",
    read=read,
    takes=[Example({"ok": True, "teas": [{"name": "Sencha"}, {"name": "Assam"}]}), Example({"teas": []})],
    leaves=[Example([{"name": "Sencha"}, 2]), Example({"id": 7, "items": [{"sku": "a"}]})],
)
