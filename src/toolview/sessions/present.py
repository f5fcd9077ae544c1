"""The way from a call to its row."""

import logging
from collections.abc import Callable
from typing import TypeVar

import msgspec

from toolview.agents.lookup import agent_named
from toolview.cards import AnyCard, Card, ReadCard, TerminalCard, WebCard
from toolview.cards.registry import Claim, Registry
from toolview.cards.row import Row
from toolview.core import exact
from toolview.core.model import Call
from toolview.formats import attached
from toolview.sessions.defaults import default_registry
from toolview.sessions.summary import summarize_arguments, tidy
from toolview.shapes.dialect import VERBATIM, Dialect
from toolview.shapes.generic import generic_card
from toolview.shapes.reading import mcp_view

T = TypeVar("T")

logger = logging.getLogger("toolview")
_CARD: msgspec.json.Decoder[Card] = msgspec.json.Decoder(AnyCard)


def present(call: Call, registry: Registry | None = None) -> Row:
    """Make a call's row. It is a pure function of the call, and never raises, whatever a view does."""
    claim = (registry or default_registry()).find(call.name, call.agent)
    title = _attempt(lambda: _title(call, claim))
    card = None if call.result is None else _card(call, claim)
    return Row(
        call=call,
        kind=claim.kind if claim else "other",
        summary=title or summarize_arguments(call),
        card=card,
        card_shows_arguments=bool(
            card and card.tag != "generic" and (title or _names_only_its_subject(call, card))
        ),
    )


def _names_only_its_subject(call: Call, card: Card) -> bool:
    """Say whether the one argument is the path or the address in the card's heading."""
    subject = card.path if isinstance(card, ReadCard) else card.url if isinstance(card, WebCard) else None
    return subject is not None and list(call.args.values()) == [subject]


def _title(call: Call, claim: Claim | None) -> str | None:
    return tidy(claim.title(call) or "") if claim and claim.title else None


def _card(call: Call, claim: Claim | None) -> Card:
    agent = agent_named(call.agent)
    dialect = agent.dialect if agent else VERBATIM
    card = _fitting(call, claim, dialect) or generic_card(call, dialect)
    return _with_agent_cut(call, card, dialect)


def _fitting(call: Call, claim: Claim | None, dialect: Dialect) -> Card | None:
    """Give the attached card, else that of the view that claims the name, else that of the shape."""
    if call.state != "ok" and not (claim and claim.errors and call.state == "error"):
        return None
    if call.state == "ok" and (own := _attempt(lambda: _attached(call))):
        return own
    if claim:
        return _attempt(lambda: _checked(claim.view(call)))
    return _attempt(lambda: mcp_view(call, dialect)) if call.is_mcp else None


def _attached(call: Call) -> Card | None:
    card = call.result and call.result.mcp_meta.get(attached.KEY)
    return attached.from_attached(card, call.text or "") if card else None


def _attempt(step: Callable[[], T]) -> T | None:
    try:
        return step()
    except Exception:
        logger.debug("a view declined by raising", exc_info=True)
        return None


def _checked(card: Card | None) -> Card | None:
    """Check the types in a view's card.

    Constructors do not check types, and a wrong one would fail later, in a renderer.
    """
    if card is not None:
        _CARD.decode(exact.dumps(card))
    return card if isinstance(card, Card) else None


def _with_agent_cut(call: Call, card: Card, dialect: Dialect) -> Card:
    shortened = dialect.find_cut(call.text or "")
    if shortened is None or any(cut.by == "agent" for cut in card.cuts):
        return card
    is_whole = (
        dialect.keeps_commands_whole and isinstance(card, TerminalCard) and not dialect.find_cut(card.output)
    )
    return card if is_whole and shortened.cut.stored_at is None else card.with_cut(shortened.cut)
