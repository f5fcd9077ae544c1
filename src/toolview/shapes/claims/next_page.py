"""Where a list goes on. An argument is named only if the call or its tool's schema has it."""

import re
from typing import Any

from toolview.core import exact_json, explaining
from toolview.core.record_keys import normalize_key
from toolview.shapes import vocabulary
from toolview.shapes.claims.pages import NO_NEXT_PAGE, NextPage
from toolview.shapes.input.request import ToolRequest

# "nextCursor", "next_page_token", "@odata.nextLink"
_NEXT = re.compile(
    r"(?:odata)?next(?:page|records)?(?:cursor|token|after|range|offset|url|uri|link|start|index|marker|key)?"
    r"|(?:continuation|pagination)token|lastevaluatedkey"
)
# These may as well repeat what the call gave.
_MAYBE_NEXT = ("cursor", "pagetoken", "after", "continue", "offset")
_NO_CURSOR = ("", "0", "-1", "null", "none")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def find_cursor(facts: dict[str, Any], request: ToolRequest, *, is_a_list: bool) -> str | None:
    """Find the key of the member that leads to the next page."""
    for key, value in facts.items():
        name = normalize_key(key)
        # Outside a list, a bare `next` or `cursor` can mean anything.
        if not is_a_list and not name.endswith(("nextcursor", "nextpagetoken")):
            continue
        if _leads_on(name, value, facts) and value not in request.args.values():
            return key
    return None


def _leads_on(name: str, value: Any, facts: dict[str, Any]) -> bool:
    if isinstance(value, dict):
        return bool(value) and name in ("continue", "lastevaluatedkey")
    if name == "endcursor":
        return _is_a_token(value) and facts.get("hasNextPage") is True
    # A plain word is the name of what comes next, such as a step.
    if name == "next" and isinstance(value, str) and value.isalpha() and value.islower():
        return False
    if name in _MAYBE_NEXT:
        return _is_a_token(value) and not exact_json.is_number_text(value)
    return _NEXT.fullmatch(name) is not None and (_is_a_token(value) or bool(exact_json.as_count(value)))


def is_no_cursor(value: Any) -> bool:
    """Say whether a value is one by which services mark the last page."""
    return not value or str(value).lower() in _NO_CURSOR


def _is_a_token(value: Any) -> bool:
    """Tell a cursor from a sentence, such as the next step of a plan, and from a date."""
    if not isinstance(value, str) or is_no_cursor(value):
        return False
    return " " not in value and not _DATE.match(value)


def by_cursor(key: str, value: Any, request: ToolRequest) -> NextPage:
    text = value if isinstance(value, str) else exact_json.dumps(value)
    argument = request.parameter(_arguments_for(normalize_key(key), text))
    if argument is None:
        explaining.note(f"No argument is known to take {key}, so the card only says that there is a cursor.")
        return NextPage(cursor=f"{key}: {text}")
    explaining.note(f'"Continue with" rests on {key}, and on the tool having the argument {argument}.')
    return NextPage(resume=f"{argument}={text}")


def _arguments_for(name: str, text: str) -> list[str]:
    """List what the argument for a cursor may be called: as the cursor is, or without its "next"."""
    if "://" in text:
        return [name]
    names = [name, name.removeprefix("next")]
    if name.endswith(("cursor", "token")):
        names += vocabulary.CURSOR_ARGUMENT
    return names


def by_position(start_key: str, position: int, request: ToolRequest) -> NextPage:
    """Go on from a position, by the argument that the result names as its own start."""
    argument = request.parameter([normalize_key(start_key)])
    if argument is None:
        return NO_NEXT_PAGE
    explaining.note(f'"Continue with" rests on {start_key} and the count, and on the argument {argument}.')
    return NextPage(resume=f"{argument}={position}")
