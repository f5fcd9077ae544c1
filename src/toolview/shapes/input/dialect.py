"""How an agent changes a result as it logs it. Each agent hands its own dialect to the shapes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from toolview.cards import Block
from toolview.formats.truncated_text import Shortened


def _never_cut(text: str) -> None:
    return None


def _all_text(text: str) -> list[str]:
    return [text]


@dataclass(frozen=True, kw_only=True)
class Dialect:
    find_cut: Callable[[str], Shortened | None] = _never_cut
    """Finds where the agent shortened a text. Only its own marks count: a tool may quote another's."""

    unwrap: Callable[[str], Iterable[str | Block]] = _all_text
    """Splits a text into the tool's own words, and a block for each thing that the agent put among them."""

    keeps_commands_whole: bool = False
    """Whether a command's card can come from a whole copy of an output that the model saw cut."""


VERBATIM = Dialect()
