"""Groups of `Label: value` lines, if there are several and they are alike."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import structs

from toolview.cards import TableCard
from toolview.core import exact_json
from toolview.formats import labelled_records
from toolview.formats.headed_records import headed_groups
from toolview.shapes import vocabulary
from toolview.shapes.evidence import WORDED, hinted_if
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.tables.records import is_sparse, noun_of_tool
from toolview.shapes.shape import Bounds, Example, Reading, TextShape

# Some servers close the last record with a rule too.
_ANY_LINE_BUT_A_CLOSING_RULE = re.compile(r"(?![-=_─]{3,}\s*\Z)[ \t]*\S")
_SPEAKERS = ("user", "agent", "assistant", "system", "human", "ai", "bot")


def _groups_in(text: str) -> labelled_records.Groups | None:
    return headed_groups(text) or labelled_records.alike_groups(text)


def find(text: str) -> Iterator[Bounds]:
    if text.count(":") > 1 and (groups := _groups_in(text)):
        yield groups.start, groups.end


def read(sample: Sample) -> Reading | None:
    groups = _groups_in(sample.text) if sample.is_segment else None
    if groups is None or not groups.is_all_of(sample.text) or not _are_alike(groups.records, sample.text):
        return None
    card = table_of_groups(groups.records, noun_of_tool(sample.request))
    if groups.title_key in card.columns:
        card = structs.replace(card, roles={"title": groups.title_key})
    # A mark between the records, such as "<<<NEXT>>>", is drawn as the line between rows.
    marks = [
        line for line in sample.text.split("\n", 1)[:1] if sample.text.count(line) >= len(groups.records)
    ]
    return Reading(card, WORDED | hinted_if(sample.request.tool_says(*vocabulary.LISTING_VERBS)), marks)


def _are_alike(records: list[dict[str, str]], text: str) -> bool:
    columns = {key for record in records for key in record}
    widest = max(map(len, records))
    if len(records) < 2 or widest < 2 or len(columns) > 2 * widest or is_sparse(records):
        return False
    if _only_look_labelled(records, text):
        return False
    # In a robots.txt one label repeats, and the lines after its last use are not that one's fields.
    only_repeats_a_label = all(len(record) == 1 for record in records[:-1])
    is_a_dialogue = all(key.lower() in _SPEAKERS for key in columns)
    if (only_repeats_a_label or is_a_dialogue) and "\n\n" not in text.strip():
        return False
    # A label that never has a value heads the ones under it, and a table would flatten them.
    heading = columns - {next(reversed(record)) for record in records if len(record) > 2}
    # A space after the colon was written for a value, which is only empty.
    heading = {key for key in heading if f"{key}: \n" not in text}
    return all(any(record.get(key) for record in records) for key in heading)


def _only_look_labelled(records: list[dict[str, str]], text: str) -> bool:
    """Take numbered log entries, whose messages have a colon and stand at the margin.

    Words before a colon are then a label only if more than two thirds of the entries have them.
    """
    if labelled_records.NUMBER_KEY not in records[0] or "\n " in text:
        return False
    unlabelled = (labelled_records.NUMBER_KEY, labelled_records.TITLE_KEY)
    uses = Counter(key for record in records for key in record if key not in unlabelled)
    return 3 * max(uses.values(), default=0) <= 2 * len(records)


def table_of_groups(records: list[dict[str, str]], noun: str | None) -> TableCard:
    columns = {key for record in records for key in record}
    numeric = {
        key for key in columns if all(exact_json.is_number_text(each.get(key, "0")) for each in records)
    }
    typed = [
        {key: exact_json.Number(text) if key in numeric else text for key, text in record.items()}
        for record in records
    ]
    return TableCard.of(typed, noun=noun)


SHAPE = TextShape(
    name="labelled_table",
    find=find,
    read=read,
    continuation=_ANY_LINE_BUT_A_CLOSING_RULE,
    takes=[
        Example("Two teas:\n\nName: Sencha\nTins: 4\n\nName: Assam\nTins: 9"),
        Example("# Teas\n\n## 1. Sencha\n**Tins**: 4\n\nGrassy.\n\n## 2. Assam\n**Tins**: 9\n\nMalty."),
        Example("Name: Sencha\nNote: \nTins: 4\n\nName: Assam\nNote: \nTins: 9"),
        Example("- **Tea 7**: Sencha\n  Description: green\n\n- **Tea 8**: Assam\n  Description: black"),
        Example("Name: a\nFills: none\n\nName: b\nFills:\n  - green\n  - white"),
        Example("Name: Sencha\nTins: 4\n-----\nName: Assam\nTins: 9\n-----\n"),
        Example("Record 1:\n    Name: Sencha\n\nRecord 2:\n    Name: Assam"),
        Example(
            "Each tea has:\n- Code: its id\n- Tins: how many\n\nName: Sencha\nTins: 4\n\nName: Assam\nTins: 9"
        ),
        Example("1. Sencha\n   Price: 4\n\n2. Assam\n   Price: 9\n\n3. Oolong\n   Status: sold out"),
        Example("<<<NEXT>>>\nName: Sencha\nTins: 4\n\n<<<NEXT>>>\nName: Assam\nTins: 9"),
    ],
    leaves=[
        Example("Name: Sencha\nTins: 4"),
        Example("Disallow: /admin/\nDisallow: /drafts/\nSitemap: /map.xml"),
        Example(
            "[1] LOG (a.js)\nLoaded at: 17\n\n[2] LOG (b.js)\nReady in: 4 ms\n\n[3] LOG (a.js)\nLoaded at: 19"
        ),
        Example("agent: Hello\nuser: Is Sencha in?\nagent: Yes\nuser: Thanks"),
        Example("> Sencha\nTins: 4\nDescription: green\n\n> Assam\nTins: 9\nDescription: black"),
        Example("## Brewing\nWater: 70 degrees\n\n## Storing\nPlace: a dark shelf"),
        Example("Name: a\nFills: none\n\nName: b\nFills:\n  - green\n    dark"),
    ],
)
