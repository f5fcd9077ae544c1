"""An agent's views, imported when they are first needed. Listing and counting calls needs none of them."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from importlib import import_module

from toolview.cards.registry import Claim


class ViewsOf(Mapping[str, Claim]):
    """The `VIEWS` of the module `views` in an agent's package."""

    def __init__(self, package: str) -> None:
        self._package = package

    @cached_property
    def _views(self) -> Mapping[str, Claim]:
        views: Mapping[str, Claim] = import_module(f"{self._package}.views").VIEWS
        return views

    def __getitem__(self, name: str) -> Claim:
        return self._views[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._views)

    def __len__(self) -> int:
        return len(self._views)
