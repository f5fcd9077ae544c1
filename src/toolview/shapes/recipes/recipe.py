"""The form of a recipe's file. A recipe only points: it runs no code and draws nothing."""

import re
from fnmatch import fnmatchcase
from typing import Annotated

from msgspec import Meta, Struct

from toolview.core.record_keys import words_of
from toolview.fields.field import Role

_PAGE_GROUPS = {"url", "title", "body", "code", "note", "next"}


class ResultRecipe(Struct, frozen=True, forbid_unknown_fields=True):
    """How to read the results of some tools. `docs/reference/recipes.md` explains the keys."""

    tools: Annotated[list[str], Meta(min_length=1)]
    items: str | None = None
    labels: Annotated[list[str], Meta(min_length=2)] | None = None
    page: str | None = None
    fold: str | None = None
    noun: str | None = None
    total: str | None = None
    next: str | None = None
    next_argument: str | None = None
    answer: str | None = None
    roles: dict[Role, str] = {}

    def __post_init__(self) -> None:
        forms = [form for form in (self.items, self.labels, self.page, self.fold) if form is not None]
        if len(forms) != 1:
            raise ValueError("give exactly one of `items`, `labels`, `page` and `fold`")
        if self.items is None and (self.total or self.next):
            raise ValueError("`total` and `next` go with `items`")
        if self.answer and self.labels is None:
            raise ValueError("`answer` goes with `labels`")
        if self.roles and self.items is None and self.labels is None:
            raise ValueError("`roles` goes with `items` or `labels`")

    @property
    def paths_of_roles(self) -> dict[str, str]:
        return {str(role): path for role, path in self.roles.items()}

    def check_pattern(self) -> None:
        """Raise ValueError for a pattern that cannot be used. Built-in ones are only tested, for speed."""
        if self.fold is not None:
            _groups_of(self.fold, "fold")
        if self.page is None:
            return
        groups = _groups_of(self.page, "page")
        if "url" not in groups or not groups & {"body", "code"} or not groups <= _PAGE_GROUPS:
            raise ValueError(
                "`page` needs the groups url and body or code, and may have title, note and next"
            )

    def is_for(self, tool: str) -> bool:
        """Say whether this names a tool, given in snake case. Some agents put the server's name before it."""
        names = (_in_snake_case(name) for name in self.tools)
        return any(fnmatchcase(tool, name) or fnmatchcase(tool, f"*_{name}") for name in names)


def _groups_of(pattern: str, key: str) -> set[str]:
    try:
        return set(re.compile(pattern).groupindex)
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(f"`{key}` is no regular expression: {error}") from None


def _in_snake_case(name: str) -> str:
    return "*".join("_".join(words_of(part)) for part in name.split("*"))


class Recipe(Struct, frozen=True, forbid_unknown_fields=True):
    """`package` and `version` say which server the forms were taken from."""

    results: list[ResultRecipe]
    package: str | None = None
    version: str | None = None
