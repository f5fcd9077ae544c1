"""A JSON list of paths."""

from toolview.shapes.evidence import PARSED, WORDED, hinted_if
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.readers.search.path_lines import are_paths, finds_files
from toolview.shapes.readers.search.search_cards import paths_card
from toolview.shapes.shape import Example, Reading, ValueShape


def read(given: Enveloped) -> Reading | None:
    paths = given.value
    if not isinstance(paths, list) or not all(isinstance(item, str) for item in paths):
        return None
    is_asked_for = finds_files(given.request)
    # In a list, unlike in lines of text, a space does not hint at a sentence.
    names = [path.replace(" ", "_") for path in paths] if is_asked_for else paths
    if not are_paths(given.request, names):
        return None
    return Reading(paths_card(given.sample, paths), PARSED | WORDED | hinted_if(is_asked_for))


SHAPE = ValueShape(
    name="path_strings",
    read=read,
    takes=[Example(["src/a.py", "tea notes.md"], "find_files")],
    leaves=[Example(["v1.2", "v1.3"], "list_tags")],
)
