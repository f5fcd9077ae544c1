"""Matches in JSON: `{file, line, text}` records, or `{file, matches}` records that each hold some."""

from itertools import groupby

from msgspec import structs

from toolview.cards import (
    FileMatches,
    Match,
)
from toolview.core import exact_json
from toolview.core.record_keys import find_key, normalize_key, without_keys
from toolview.formats.json_values import Record, are_records
from toolview.shapes import vocabulary
from toolview.shapes.evidence import HINTED, PARSED, WORDED
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.readers.search.search_cards import matches_card
from toolview.shapes.shape import (
    Example,
    Reading,
    ValueShape,
)


def read(given: Enveloped) -> Reading | None:
    if not given.request.searches or not are_records(given.value):
        return None
    hits: list[tuple[str, Match]] = []
    for record in given.value:
        path_key = find_key(record, vocabulary.PATH)
        if path_key is None:
            return None
        rest = without_keys(record, path_key)
        holds_matches = list(rest) == ["matches"] and are_records(rest["matches"])
        for fields in rest["matches"] if holds_matches else [rest]:
            if (match := _match(fields)) is None:
                return None
            hits += [(record[path_key], line) for line in _among_its_context(match)]
    groups = groupby(hits, lambda hit: hit[0])
    files = [FileMatches(path, [match for _, match in group]) for path, group in groups]
    return Reading(matches_card(given.sample, files), PARSED | HINTED | WORDED)


def _match(record: Record) -> Match | None:
    number_key = find_key(record, vocabulary.LINE_NUMBER, exact_json.as_count)
    text_key = find_key(record, vocabulary.LINE_TEXT)
    if number_key is None or text_key is None or "\n" in record[text_key].rstrip("\n"):
        return None
    fields = without_keys(record, number_key, text_key)
    line = record[text_key].rstrip("\n")
    return Match(line_number=int(record[number_key]), line=line, context=_is_context(fields), fields=fields)


def _among_its_context(match: Match) -> list[Match]:
    """Give a match with the lines around it, where it has them as records that repeat its own line."""
    around = match.fields.get("context")
    lines = [_match(record) for record in around] if around and are_records(around) else [None]
    known = [line for line in lines if line and set(map(normalize_key, line.fields)) <= {"ismatch"}]
    own = [line for line in known if line.line_number == match.line_number]
    if len(known) < len(lines) or [line.line for line in own] != [match.line]:
        return [match]
    itself = structs.replace(match, fields=without_keys(match.fields, "context"))
    return [itself if line in own else structs.replace(line, context=True, fields={}) for line in known]


def _is_context(fields: Record) -> bool:
    return bool(
        find_key(fields, ("type", "kind"), lambda kind: kind == "context")
        or find_key(fields, ("iscontext", "context"), lambda switch: switch is True)
        or find_key(fields, ("ismatch",), lambda switch: switch is False)
    )


SHAPE = ValueShape(
    name="match_records",
    read=read,
    takes=[Example([{"file": "a.py", "line": 3, "text": "brew()"}], "search_code")],
    leaves=[Example([{"file": "a.py", "line": 3, "text": "Why boil it?"}], "list_comments")],
)
