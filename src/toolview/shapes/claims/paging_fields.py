"""Whether a list is only a page of a longer one, as the fields around it say."""

import re
from typing import Any

from toolview.cards import Card, JsonCard, TableCard
from toolview.core import exact_json
from toolview.core.record_keys import find_key, has_any_key, normalize_key
from toolview.shapes import vocabulary
from toolview.shapes.claims import next_page
from toolview.shapes.claims.pages import NO_NEXT_PAGE, as_page, items_of
from toolview.shapes.claims.totals import has_amounts, is_a_sum, lists_columns
from toolview.shapes.input.envelopes import is_a_thing
from toolview.shapes.input.request import ToolRequest

# These are matched against normalized keys, so that `has_more` and `hasMore` are one.
_HAS_MORE = re.compile(r"has(?:more|next)\w*|more(?:available|results)?")
_WAS_CUT = re.compile(r"\w*truncated|incompleteresults|limitreached|(?:is)?partial")
_IS_LAST = re.compile(
    r"(?:is)?last(?:page)?|(?:scan|search|list)(?:is)?complete|exhausted|eof|endof(?:stream|list)"
)
# Beside one of these, a bare `total` is the length of a list.
_OF_PAGING = (
    *("startat", "offset", "startindex", "skip", "next", "nextcursor", "nextpagetoken", "nextrecordsurl"),
    *("hasmore", "hasnextpage", "islast", "pagination", "paging", "pageinfo", "query"),
    *vocabulary.PAGE,
    *vocabulary.PAGE_SIZE,
)


def mark_page(card: Card, request: ToolRequest) -> Card:
    """Mark a card as partial if a field says so."""
    if card.cuts:
        return card
    if isinstance(card, JsonCard) and isinstance(card.value, dict):
        return _mark_value(card, lifted(card.value), request)
    if not card.fields:
        return card
    items = items_of(card)
    if items is None:
        return _mark_value(card, lifted(card.fields), request)
    return _mark_list(card, items.shown, lifted(card.fields), request)


def _mark_value(card: Card, facts: dict[str, Any], request: ToolRequest) -> Card:
    """Mark what is no list. The switches of one thing, such as a post, are its content."""
    if isinstance(card, JsonCard) and is_a_thing(card.value):
        return card
    flag = flag_of_more(facts) or _total_beyond_all_lists(facts)
    cursor = None if says_it_ends(facts) else next_page.find_cursor(facts, request, is_a_list=False)
    if cursor:
        return as_page(card, f"the field {cursor}", None, next_page.by_cursor(cursor, facts[cursor], request))
    return as_page(card, f"the field {flag}") if flag else card


def _total_beyond_all_lists(facts: dict[str, Any]) -> str | None:
    """Find the total of a page with several lists, if they hold fewer items even between them."""
    items = sum(len(value) for value in facts.values() if isinstance(value, list))
    if not items or not has_any_key(facts, vocabulary.PAGE_SIZE):
        return None
    return find_key(facts, (*vocabulary.TOTAL, "total"), lambda total: (count_in(total) or 0) > items)


def _mark_list(card: Card, shown: int, facts: dict[str, Any], request: ToolRequest) -> Card:
    start_key = find_key(facts, vocabulary.START, exact_json.is_number)
    start = exact_json.as_count(facts.get(start_key or "")) or 0
    later_start = _later_start(facts, start_key, start) if shown else None
    if later_start and normalize_key(later_start) == "from" and _is_as_long_as_its_total(facts, shown):
        # It is the id of the first item, and no count of those before it.
        later_start = None
    flag = flag_of_more(facts)
    total_key = _total_key(card, shown, facts, request)
    if (says_it_ends(facts) or _is_the_only_page(facts, shown)) and not flag:
        # The last page of several is partial too, but only its place in a stated total shows that.
        if not (later_start and total_key):
            return card
        return as_page(card, f"the fields {later_start} and {total_key}", count_in(facts[total_key]))
    cursor = next_page.find_cursor(facts, request, is_a_list=True)
    keys = [key for key in (total_key, flag, cursor, later_start, _other_pages(facts)) if key]
    if not keys:
        return card
    total = count_in(facts[total_key]) if total_key else None
    onward = NO_NEXT_PAGE
    if cursor:
        onward = next_page.by_cursor(cursor, facts[cursor], request)
    elif start_key and total and start + shown < total:
        onward = next_page.by_position(start_key, start + shown, request)
    return as_page(card, f"the field {', '.join(dict.fromkeys(keys))}", total, onward)


def lifted(fields: dict[str, Any], levels: int = 3) -> dict[str, Any]:
    """Lift the members of `pagination`, `meta` and the like."""
    facts = dict(fields)
    for key, member in fields.items():
        if not isinstance(member, dict):
            continue
        # Inside `next`, any cursor leads onwards, even one of digits alone.
        if key == "next" and (cursor := find_key(member, vocabulary.CURSOR_ARGUMENT)):
            facts[f"next.{cursor}"] = member[cursor]
        if levels and normalize_key(key) in vocabulary.PAGING_HOLDER:
            facts |= lifted(member, levels - 1)
        elif normalize_key(key) == "total" and member.get("relation") == "eq":
            facts["total_hits"] = member.get("value")
    return facts


def flag_of_more(facts: dict[str, Any]) -> str | None:
    for key, value in facts.items():
        name = normalize_key(key)
        if value is True and (_HAS_MORE.fullmatch(name) or _WAS_CUT.fullmatch(name)):
            return key
        if value is False and _IS_LAST.fullmatch(name):
            return key
    return None


def says_it_ends(facts: dict[str, Any]) -> bool:
    """Say whether a switch says that nothing follows. A last page may still have a cursor."""
    return any(
        (value is False and _HAS_MORE.fullmatch(normalize_key(key)))
        or (value is True and _IS_LAST.fullmatch(normalize_key(key)))
        for key, value in facts.items()
    )


def _is_the_only_page(facts: dict[str, Any], shown: int) -> bool:
    """Say whether there is at most one page, with all of its total. Some services give a cursor anyway."""
    has_no_other_page = find_key(facts, vocabulary.PAGE_COUNT, lambda pages: count_in(pages) in (0, 1))
    return bool(
        has_no_other_page and find_key(facts, vocabulary.TOTAL, lambda total: count_in(total) == shown)
    )


def _is_as_long_as_its_total(facts: dict[str, Any], shown: int) -> bool:
    return find_key(facts, (*vocabulary.TOTAL, "total"), lambda total: count_in(total) == shown) is not None


def _later_start(facts: dict[str, Any], start_key: str | None, start: int) -> str | None:
    """Find the field by which the list starts after its first item."""
    page_key = find_key(facts, vocabulary.PAGE, exact_json.as_count)
    # Alone, a `page` may be a document's, and a `start` or an `offset` a time.
    beside = (*vocabulary.PAGE_SIZE, *vocabulary.PAGE_COUNT, *vocabulary.TOTAL, "total", "hasmore")
    is_paging = has_any_key(facts, (*beside, "startat", "startindex", "skip"))
    if is_paging and page_key and facts[page_key] > 1:
        return page_key
    return start_key if is_paging and start > 1 else None


def _other_pages(facts: dict[str, Any]) -> str | None:
    has_a_page = has_any_key(facts, vocabulary.PAGE)
    # With no current page, `pages` may be a document's.
    names = (*vocabulary.PAGE_COUNT, "pages") if has_a_page else ("totalpages", "lastpage")
    key = find_key(facts, names, exact_json.as_count)
    return key if key and facts[key] > 1 else None


def _total_key(card: Card, shown: int, facts: dict[str, Any], request: ToolRequest) -> str | None:
    """Find the field that surely gives the length of the whole list, if that is more than is shown."""
    names = []
    # Beside the list of a table's columns, a total counts its rows.
    if not lists_columns(card):
        names += [*vocabulary.TOTAL, *vocabulary.TOTAL_ROWS]
    if isinstance(card, TableCard) and card.noun:
        names += [f"total{normalize_key(card.noun)}", f"{normalize_key(card.noun)}count"]
    if shown and _is_surely_paged(card, shown, facts, request):
        names += vocabulary.UNSURE_TOTAL
    key = find_key(facts, names, count_in)
    total = count_in(facts.get(key or "")) or 0
    if key is None or total <= shown or is_a_sum(card, total):
        return None
    if normalize_key(key) == "count" and _may_be_the_page_size(facts, request):
        return None
    return key


def _may_be_the_page_size(facts: dict[str, Any], request: ToolRequest) -> bool:
    """Many services take `count` for the size of a page, and repeat it among the call's other arguments."""
    if flag_of_more(facts) or next_page.find_cursor(facts, request, is_a_list=True):
        return False
    if has_any_key([*facts, *request.args], vocabulary.PAGE_SIZE):
        return False
    return has_any_key(facts, (*vocabulary.START, *vocabulary.PAGE, *vocabulary.QUERY))


def _is_surely_paged(card: Card, shown: int, facts: dict[str, Any], request: ToolRequest) -> bool:
    """Say whether a bare `total` has evidence for being the list's length, and no price, sum or size."""
    is_a_full_page = request.count(*vocabulary.PAGE_SIZE) == shown
    if is_a_full_page or has_any_key(facts, _OF_PAGING):
        return True
    if not isinstance(card, TableCard):
        return not isinstance(card, JsonCard) and not has_any_key(facts, ["totalsize"])
    # A tool that lists gave only the list and its total, and the rows have nothing to add up.
    is_all_there_is = all(normalize_key(key) in ("total", "count", *vocabulary.OUTCOME) for key in facts)
    return request.tool_says("list", "search") and is_all_there_is and not has_amounts(card)


def count_in(value: Any) -> int | None:
    """Read a count. Some services write one as a string, or as `144.0`."""
    if not isinstance(value, str) and not exact_json.is_number(value):
        return None
    digits = str(value).removesuffix(".0")
    return exact_json.as_count(exact_json.Number(digits)) if exact_json.is_number_text(digits) else None
