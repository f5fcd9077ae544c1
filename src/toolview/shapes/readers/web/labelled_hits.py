"""Web hits as groups of `Label: value` lines, each with an address. Their excerpts may hold anything."""

from collections.abc import Iterator

from toolview.formats import labelled_records
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.web.hit_records import read_hits
from toolview.shapes.shape import ANY_LINE, Bounds, Example, Reading, TextShape


def find(text: str) -> Iterator[Bounds]:
    if " http" in text and (groups := labelled_records.groups_with_addresses(text)):
        yield groups.start, groups.end


def read(sample: Sample) -> Reading | None:
    groups = labelled_records.groups_with_addresses(sample.text) if sample.is_segment else None
    if groups is None or not groups.is_all_of(sample.text):
        return None
    reading = read_hits(sample.request, groups.records)
    return reading and reading._replace(syntax=[*reading.syntax, *groups.labels])


SHAPE = TextShape(
    name="labelled_hits",
    find=find,
    read=read,
    continuation=ANY_LINE,
    takes=[
        Example(
            "Title: Sencha\nURL: https://tea.example/a\nText:\n## Time\n\nNote: brief.\n"
            "```js\nbrew()\n```\n\nTitle: Assam\nURL: https://tea.example/b\nText: Malty.",
            "search",
            {"query": "tea"},
        ),
        Example("1. **Sencha**\n   URL: https://tea.example/a\n   Green.", "search", {"query": "tea"}),
    ],
    leaves=[Example("Title: Sencha\nURL: https://tea.example/a\nPrice: 3")],
)
