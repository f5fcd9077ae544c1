"""Whether a list is only a page of a longer one, as its envelope says."""

import re
from typing import Any, NamedTuple

from msgspec import structs

from toolview.cards import (
    Card,
    Cut,
    JsonCard,
    SearchCard,
    TableCard,
    WebCard,
)
from toolview.cards.base import Unit
from toolview.core import exact
from toolview.core.keys import pick, plain_key

# All of these are matched against plain keys, so that `has_more` and `hasMore` are one.
_HOLDER = re.compile(r"(?:response)?meta(?:data)?|pag(?:ination|ing|einfo|e)|links|info|cursors?|stats|next")
_MORE = re.compile(
    r"\w*truncated|has(?:more|next)\w*|more(?:available|results)?|incompleteresults|limitreached"
)
_LAST = re.compile(r"(?:is)?last(?:page)?|(?:scan|search|list)(?:is)?complete|exhausted")
_NEXT = re.compile(
    r"(?:odata)?next(?:page)?(?:cursor|token|range|offset|url|link|start|index|marker|key)?"
    r"|cursor|(?:continuation|page)token|after"
)
_TOTAL = re.compile(
    r"total(?:count|results|rows|rowcount|matches|items|hits|records|elements|size|entries|found)"
    r"|(?:odata|num)(?:count|found)|numberofresults|nbhits"
)
_START_KEYS = ("startat", "offset", "startindex", "start", "skip")
_PAGE_KEYS = ("page", "currentpage", "pagenumber")
_PAGES_KEYS = ("totalpages", "pages", "pagecount", "lastpage")
_MONEY = re.compile(r"price|amount|cost|currency|subtotal|discount|tax|qty|quantity", re.IGNORECASE)


class _Items(NamedTuple):
    shown: int
    unit: Unit


def _items_of(card: Card) -> _Items | None:
    if isinstance(card, TableCard):
        return _Items(len(card.rows), "rows")
    if isinstance(card, SearchCard):
        return _Items(card.shown, card.shape)
    if isinstance(card, WebCard) and card.sources is not None:
        return _Items(len(card.sources), "sources")
    return None


def size_of(card: Card) -> int | None:
    """Count the items of a card that is a list. None for any other card."""
    items = _items_of(card)
    return items.shown if items else None


def attach(card: Card, value: Any) -> Card:
    """Mark a card as partial if the fields around it say so."""
    fields = value if isinstance(card, JsonCard) and isinstance(value, dict) else card.fields
    if not fields or card.cuts:
        return card
    facts = _flattened(fields)
    items = _items_of(card)
    flags = [
        flag for key, flag in facts.items() if _MORE.fullmatch(plain_key(key)) and isinstance(flag, bool)
    ]
    flags += [
        not flag for key, flag in facts.items() if _LAST.fullmatch(plain_key(key)) and isinstance(flag, bool)
    ]
    is_the_end = any(plain_key(key).startswith("has") and flag is False for key, flag in facts.items())
    resume = None if is_the_end else _next_page(facts, is_a_list=items is not None)
    if items is None:
        return marked_partial(card, None, resume) if any(flags) or resume else card
    total = _total(facts, card, items.shown)
    start_key = pick(facts, _START_KEYS, exact.is_number)
    start = exact.as_count(facts.get(start_key or "")) or 0
    if start_key and total and not resume and start + items.shown < total:
        resume = f"{start_key}={start + items.shown}"
    is_a_page = any(flags) or resume or total or (start > 1 and items.shown) or _has_other_pages(facts)
    return marked_partial(card, total, resume) if is_a_page else card


def _flattened(fields: dict[str, Any], levels: int = 3) -> dict[str, Any]:
    """Lift the members of `pagination`, `meta` and the like."""
    facts = dict(fields)
    for key, member in fields.items():
        if levels and isinstance(member, dict) and _HOLDER.fullmatch(plain_key(key)):
            facts |= _flattened(member, levels - 1)
        elif plain_key(key) == "total" and isinstance(member, dict):
            facts[key] = member.get("value")
    return facts


def _next_page(facts: dict[str, Any], *, is_a_list: bool) -> str | None:
    for key, value in facts.items():
        name = plain_key(key)
        is_set = (isinstance(value, str) and value not in ("", "0")) or exact.as_count(value)
        # Outside a list, a bare `next` or `cursor` can mean anything.
        is_sure = is_a_list or name.endswith(("nextcursor", "pagetoken"))
        if (
            is_set
            and is_sure
            and (_NEXT.fullmatch(name) or (name == "endcursor" and facts.get("hasNextPage")))
        ):
            return f"{key}={value}"
    return None


def _total(facts: dict[str, Any], card: Card, shown: int) -> int | None:
    """Find the length of the whole list, if it is more than is shown."""
    noun = plain_key(card.noun or "") if isinstance(card, TableCard) else ""
    own_names = (f"total{noun}", f"{noun}count") if noun else ()
    totals = [
        exact.as_count(value)
        for key, value in facts.items()
        if _TOTAL.fullmatch(name := plain_key(key)) or name in own_names
    ]
    if not any(totals) and (key := pick(facts, ("total", "count"), exact.as_count)):
        totals = [] if _is_a_sum(facts[key], facts, card) or not shown else [exact.as_count(facts[key])]
    return next((total for total in totals if total and total > shown), None)


def _is_a_sum(total: Any, facts: dict[str, Any], card: Card) -> bool:
    """Say whether a bare `total` adds up a column, or stands among prices with no sign of paging."""
    if not isinstance(card, TableCard):
        return False
    for column in zip(*card.rows, strict=True):
        if all(map(exact.is_number, column)) and abs(sum(map(float, column)) - float(total)) < 0.01:
            return True
    is_paged = pick(facts, (*_START_KEYS, *_PAGE_KEYS, "limit", "next", "query", "hasmore"), lambda _: True)
    return not is_paged and any(map(_MONEY.search, [*facts, *card.columns]))


def _has_other_pages(facts: dict[str, Any]) -> bool:
    keys = (pick(facts, names, exact.as_count) for names in (_PAGE_KEYS, _PAGES_KEYS))
    return any(key and facts[key] > 1 for key in keys)


def marked_partial(card: Card, total: int | None, resume: str | None) -> Card:
    items = _items_of(card)
    if items is None:
        card = card.with_cut(Cut("tool", resume=resume))
    else:
        card = card.with_cut(Cut("tool", items.shown, total, resume, items.unit))
    if isinstance(card, SearchCard):
        return structs.replace(card, truncated=True, total=total)
    return structs.replace(card, truncated=True) if isinstance(card, WebCard) else card
