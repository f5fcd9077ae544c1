"""Cuts in words: how much is there, who cut it, and where the rest is."""

from toolview.cards import Cut
from toolview.core.phrases import Say
from toolview.core.text import one_line
from toolview.render.control_characters import visible_line

_LONGEST_CURSOR = 100
_CURSOR_AT_A_GLANCE = 16


def describe_cut(cut: Cut, say: Say, *, is_all_shown: bool = True, is_brief: bool = False) -> str:
    """Word a cut. Where the display has cut again, only that cut can say how much is showing.

    With `is_brief`, a long cursor goes by its start, since the card has all of it among its folded fields.
    """
    sentences = [_amount(cut, say, is_all_shown), _who(cut, say)]
    if cut.resume:
        sentences.append(say("Continue with {resume}.", resume=cut.resume))
    elif cut.cursor:
        # The result has all of it, and an address with a token would fill several lines.
        cursor = one_line(_with_a_short_token(cut.cursor) if is_brief else cut.cursor, _LONGEST_CURSOR)
        sentences.append(say("The result gives a cursor for the rest ({cursor}).", cursor=cursor))
    if cut.stored_at:
        sentences.append(say("The whole result is in {path}", path=cut.stored_at))
    return visible_line(" ".join(filter(None, sentences)))


def _with_a_short_token(cursor: str) -> str:
    """Shorten the value in "next_cursor: dGVhbTpD…". An address's start would not say which page is next."""
    key, colon, value = cursor.partition(": ")
    is_an_address = "://" in value or "?" in value
    return cursor if is_an_address else key + colon + one_line(value, _CURSOR_AT_A_GLANCE)


def _amount(cut: Cut, say: Say, is_all_shown: bool) -> str | None:
    if cut.omitted is not None:
        return say("{amount} left out.", amount=_count(cut.omitted, cut, say))
    if cut.shown is None:
        return None
    if cut.total is None:
        amount = _count(cut.shown, cut, say)
        if is_all_shown:
            return say("Showing {amount}; the total is unknown.", amount=amount)
        return say("The result has {amount}; the total is unknown.", amount=amount)
    total = _count(cut.total, cut, say)
    if is_all_shown:
        return say("Showing {shown} of {all}.", shown=cut.shown, all=total)
    return say("The result has {shown} of {all}.", shown=cut.shown, all=total)


def _who(cut: Cut, say: Say) -> str:
    if cut.by == "tool":
        return say("Cut by the tool.")
    return say("Cut by the agent.") if cut.by == "agent" else say("Cut by this display.")


def _count(n: int, cut: Cut, say: Say) -> str:
    return {
        "lines": say("{n} line|{n} lines", n=n),
        "matches": say("{n} match|{n} matches", n=n),
        "paths": say("{n} path|{n} paths", n=n),
        "rows": say("{n} row|{n} rows", n=n),
        "sources": say("{n} source|{n} sources", n=n),
        "bytes": say("{n} byte|{n} bytes", n=n),
        "characters": say("{n} character|{n} characters", n=n),
        "images": say("{n} image|{n} images", n=n),
        "items": say("{n} item|{n} items", n=n),
        "tokens": say("{n} token|{n} tokens", n=n),
    }.get(cut.unit or "", f"{n:,}")
