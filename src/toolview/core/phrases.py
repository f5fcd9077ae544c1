"""Phrases are written in English where they are used; a `Say` puts them into the reader's language."""

from typing import Protocol


class Say(Protocol):
    def __call__(self, template: str, /, **values: object) -> str: ...


def english(template: str, /, **values: object) -> str:
    """Fill a template. `one|many` chooses by the value `n`, and integers get thousands separators."""
    one, _, many = template.partition("|")
    chosen = many if many and values.get("n") != 1 else one
    if "{" not in chosen:
        return chosen
    return chosen.format_map({k: f"{v:,}" if isinstance(v, int) else v for k, v in values.items()})
