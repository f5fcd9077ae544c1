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
from toolview.core import exact_json
from toolview.core.record_keys import find_key, has_any_key, normalize_key

# All of these are matched against plain keys, so that `has_more` and `hasMore` are one.
_HOLDER = re.compile(r"(?:response)?meta(?:data)?|pag(?:ination|ing|einfo|e)|links|info|cursors?|next")
_HAS_MORE = re.compile(r"has(?:more|next)\w*")
_MORE = re.compile(
    rf"\w*truncated|{_HAS_MORE.pattern}|more(?:available|results)?|incompleteresults|limitreached"
)
_LAST = re.compile(r"(?:is)?last(?:page)?|(?:scan|search|list)(?:is)?complete|exhausted")
_NEXT = re.compile(
    r"(?:odata)?next(?:page|records)?(?:cursor|token|range|offset|url|link|start|index|marker|key)?"
    r"|cursor|(?:continuation|page|pagination)token|after|continue|lastevaluatedkey"
)
_TOTAL = re.compile(
    r"total(?:count|results|matches|items|hits|elements|size|entries|found)"
    r"|(?:odata|num)(?:count|found)|numberofresults|nbhits"
)
# Beside the list of a table's columns, these count something else.
_TOTAL_ROWS = ("totalrows", "totalrowcount", "totalrecords")
_START_KEYS = ("startat", "offset", "startindex", "start", "skip")
_PAGE_KEYS = ("page", "currentpage", "pagenumber")
_PAGES_KEYS = ("totalpages", "pagecount", "lastpage")
_SIZE_KEYS = ("limit", "maxresults", "perpage", "pagesize", "size", "query", "next", "hasmore")
_PLAINLY_PAGING = (*_SIZE_KEYS, "startat", "startindex", "skip", "total", "count")
# A bare `total` counts the list only where nothing else stands beside it that it could count.
_NEUTRAL = re.compile(
    r"total|count|success|ok|status|message|returned\w*|took|timedout|shards|\w*(?:score|time|ms)"
)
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
    goes_on = any(_says_it_goes_on(normalize_key(key), value) for key, value in facts.items())
    resume = _next_page(facts, is_a_list=items is not None)
    if items is None:
        return marked_partial(card, None, resume) if goes_on or resume else card
    total = _total(facts, card, items.shown)
    start_key = find_key(facts, _START_KEYS, exact_json.is_number)
    start = exact_json.as_count(facts.get(start_key or "")) or 0
    if start_key and total and not resume and start + items.shown < total:
        resume = f"{start_key}={start + items.shown}"
    # Alone, a `start` or an `offset` may be a time.
    starts_late = start > 1 and items.shown > 0 and has_any_key(facts, _PLAINLY_PAGING)
    is_a_page = goes_on or resume or total or starts_late or _has_other_pages(facts)
    return marked_partial(card, total, resume) if is_a_page else card


def _says_it_goes_on(name: str, value: Any) -> bool:
    if value is True:
        return _MORE.fullmatch(name) is not None
    return value is False and _LAST.fullmatch(name) is not None


def _flattened(fields: dict[str, Any], levels: int = 3) -> dict[str, Any]:
    """Lift the members of `pagination`, `meta` and the like."""
    facts = dict(fields)
    for key, member in fields.items():
        if levels and isinstance(member, dict) and _HOLDER.fullmatch(normalize_key(key)):
            facts |= _flattened(member, levels - 1)
        elif normalize_key(key) == "total" and isinstance(member, dict):
            facts[key] = member.get("value")
    return facts


def _next_page(facts: dict[str, Any], *, is_a_list: bool) -> str | None:
    """Find the member that asks for the next page. A last page may still have a cursor."""
    if any(flag is False and _HAS_MORE.fullmatch(normalize_key(key)) for key, flag in facts.items()):
        return None
    for key, value in facts.items():
        name = normalize_key(key)
        # Outside a list, a bare `next` or `cursor` can mean anything.
        is_sure = is_a_list or name.endswith(("nextcursor", "pagetoken"))
        if is_sure and _leads_on(name, value, facts):
            return f"{key}={value if isinstance(value, str) else exact_json.dumps(value)}"
    return None


def _leads_on(name: str, value: Any, facts: dict[str, Any]) -> bool:
    if isinstance(value, dict):
        return bool(value) and name in ("continue", "lastevaluatedkey")
    is_a_token = isinstance(value, str) and value not in ("", "0")
    if name == "offset":
        return is_a_token and not exact_json.is_number_text(value)
    if name == "endcursor":
        return is_a_token and bool(facts.get("hasNextPage"))
    return (is_a_token or bool(exact_json.as_count(value))) and _NEXT.fullmatch(name) is not None


def _total(facts: dict[str, Any], card: Card, shown: int) -> int | None:
    """Find the length of the whole list, if it is more than is shown."""
    names = [] if (card.title or "").lower().endswith(("columns", "fields", "schema")) else [*_TOTAL_ROWS]
    if isinstance(card, TableCard) and (noun := normalize_key(card.noun or "")):
        names += [f"total{noun}", f"{noun}count"]
    totals = [
        _count(value)
        for key, value in facts.items()
        if _TOTAL.fullmatch(normalize_key(key)) or normalize_key(key) in names
    ]
    bare = find_key(facts, ("total", "count"), exact_json.as_count)
    if not any(totals) and bare and shown and _counts_the_list(facts[bare], facts, card):
        totals = [exact_json.as_count(facts[bare])]
    return next((total for total in totals if total and total > shown), None)


def _count(value: Any) -> int | None:
    """Read a count. Some services write one as a string."""
    is_digits = isinstance(value, str) and exact_json.is_number_text(value)
    return exact_json.as_count(exact_json.Number(value) if is_digits else value)


def _counts_the_list(total: Any, facts: dict[str, Any], card: Card) -> bool:
    """Say whether a bare `total` is the length of the list, and no price, sum or other count."""
    if not isinstance(card, TableCard):
        return True
    if is_a_sum(total, card):
        return False
    if has_any_key(facts, (*_START_KEYS, *_PAGE_KEYS, *_SIZE_KEYS)):
        return True
    stands_alone = all(
        _NEUTRAL.fullmatch(name) or _HOLDER.fullmatch(name) for name in map(normalize_key, facts)
    )
    return stands_alone and not any(map(_MONEY.search, card.columns))


def is_a_sum(total: Any, card: Card) -> bool:
    """Say whether a number adds up a column of a table."""
    columns = zip(*card.rows, strict=True) if isinstance(card, TableCard) else ()
    sums = (sum(map(float, column)) for column in columns if all(map(exact_json.is_number, column)))
    return any(abs(found - float(total)) < 0.01 for found in sums)


def _has_other_pages(facts: dict[str, Any]) -> bool:
    page = find_key(facts, _PAGE_KEYS, exact_json.as_count)
    # With no current page, `pages` may be a document's.
    pages = find_key(facts, (*_PAGES_KEYS, "pages") if page else _PAGES_KEYS, exact_json.as_count)
    return any(key and facts[key] > 1 for key in (page, pages))


def marked_partial(card: Card, total: int | None, resume: str | None) -> Card:
    items = _items_of(card)
    if items is None:
        card = card.with_cut(Cut("tool", resume=resume))
    else:
        card = card.with_cut(Cut("tool", items.shown, total, resume, items.unit))
    if isinstance(card, SearchCard):
        return structs.replace(card, truncated=True, total=total)
    return structs.replace(card, truncated=True) if isinstance(card, WebCard) else card
