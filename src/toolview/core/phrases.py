"""Phrases are written in English where they are used; a `Say` puts them into the reader's language."""

from typing import Protocol


class Say(Protocol):
    def __call__(self, template: str, /, **values: object) -> str: ...


def english(template: str, /, **values: object) -> str:
    """Fill a template. `one|many` chooses by the value `n`, and integers get thousands separators."""
    one, _, many = template.partition("|")
    chosen = many if many and values.get("n") != 1 else one
    return chosen.format_map({k: f"{v:,}" if isinstance(v, int) else v for k, v in values.items()})


def one_line(text: str, width: int) -> str:
    """The first line that is not blank, cut to `width` characters."""
    line = text[:10_000].lstrip().partition("\n")[0].rstrip()
    return line if len(line) <= width else line[: width - 1] + "…"
