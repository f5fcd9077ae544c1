"""A card as one page of a longer list."""

from typing import NamedTuple

from msgspec import structs

from toolview.cards import Card, Cut, JsonCard, SearchCard, TableCard, WebCard
from toolview.cards.base import Unit
from toolview.core import explaining


class Items(NamedTuple):
    shown: int
    unit: Unit


class NextPage(NamedTuple):
    """`resume` is an argument to give, as `name=value`. `cursor` is the result's own member, likewise."""

    resume: str | None = None
    cursor: str | None = None


NO_NEXT_PAGE = NextPage()


def items_of(card: Card) -> Items | None:
    """Count the items of a card that is a list. None for any other card."""
    if isinstance(card, TableCard):
        return Items(len(card.rows), "rows")
    if isinstance(card, SearchCard):
        return Items(card.shown, card.shape)
    if isinstance(card, WebCard) and card.sources is not None:
        return Items(len(card.sources), "sources")
    if isinstance(card, JsonCard) and isinstance(card.value, list):
        return Items(len(card.value), "items")
    return None


def as_page(card: Card, because: str, total: int | None = None, next_page: NextPage = NO_NEXT_PAGE) -> Card:
    explaining.note(f'"Partial" rests on {because}.')
    cut = Cut("tool", resume=next_page.resume, cursor=next_page.cursor)
    if items := items_of(card):
        cut = structs.replace(cut, shown=items.shown, total=total, unit=items.unit)
    card = card.with_cut(cut)
    if isinstance(card, SearchCard):
        return structs.replace(card, truncated=True, total=total)
    if isinstance(card, WebCard):
        return structs.replace(card, truncated=True)
    return card
