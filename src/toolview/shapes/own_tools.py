"""The texts of toolview's own tools, for hosts that drop the card in `_meta`."""

import re

from toolview.cards import Card
from toolview.cards.base import with_title
from toolview.formats import read_output, search_output, web_output
from toolview.shapes.input.sample import Sample

_SENTENCE = re.compile(r"(?![^ ]*/)(?!.*\.\w{1,8}$).* .*|\.{3}")


def any_of_them(sample: Sample) -> Card | None:
    call, text = sample.call, sample.text
    return (
        read_output.from_text(text)
        or with_title(_search(sample), call.string_argument("pattern"))
        or with_title(web_output.search_from_text(text), web_output.queries(call))
        or with_title(web_output.fetch_from_text(text), call.string_argument("url"))
    )


def _search(sample: Sample) -> Card | None:
    """Read grep or glob. Any lines pass for paths, and many tools find no matches, so those need the name."""
    if (
        sample.tool == "glob"
        and sample.call.string_argument("pattern")
        and not sample.text.startswith(("[", "{"))
    ):
        card = search_output.paths_from_text(sample.text)
        return card if card and not any(map(_SENTENCE.fullmatch, card.paths or ())) else None
    if sample.text == search_output.NO_MATCHES and not sample.tool_says("grep"):
        return None
    return search_output.matches_from_text(sample.text)
