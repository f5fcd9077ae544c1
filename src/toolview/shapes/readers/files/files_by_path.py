"""A map from each of several paths to the record of that file."""

from toolview.cards import CardBlock
from toolview.cards.generic import cards_in
from toolview.shapes.assembly import assemble
from toolview.shapes.evidence import HINTED, PARSED
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.shape import Example, Reading, ValueShape


def read(given: Enveloped) -> Reading | None:
    value = given.value
    if not isinstance(value, dict) or len(value) < 2 or given.keys or not all("/" in key for key in value):
        return None
    cards = [given.sample.engine.read_value(given.sample, member, (path,)) for path, member in value.items()]
    if any({inner.tag for inner in cards_in(card)} != {"read"} for card in cards):
        return None
    return Reading(assemble([CardBlock.of(card) for card in cards]), PARSED | HINTED)


SHAPE = ValueShape(
    name="files_by_path",
    read=read,
    takes=[Example({"src/a.py": {"content": "x = 1\n"}, "src/b.py": {"content": "y = 2\n"}}, "read_files")],
    leaves=[Example({"src/a.py": {"size": 6}, "src/b.py": {"size": 6}}, "read_files")],
)
