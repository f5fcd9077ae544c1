"""The way from a call to its row."""

import logging
from collections.abc import Callable
from typing import TypeVar

import msgspec

from toolview.agents import agent_named
from toolview.cards import AnyCard, Card, ReadCard, TerminalCard, WebCard
from toolview.cards.registry import Claim, Registry, Shape, View
from toolview.cards.row import Row
from toolview.cards.summaries.arguments import fit_on_row, summarize_arguments
from toolview.core import exact_json, explaining
from toolview.core.model import Call
from toolview.formats import attached_card
from toolview.sessions.default_registry import default_registry
from toolview.shapes.claims.unflagged_errors import looks_failed
from toolview.shapes.input.dialect import VERBATIM, Dialect
from toolview.shapes.input.request import ToolRequest
from toolview.shapes.result import as_failure, as_written, by_shape

T = TypeVar("T")

logger = logging.getLogger("toolview")
_CARD: msgspec.json.Decoder[Card] = msgspec.json.Decoder(AnyCard)


def present(call: Call, registry: Registry | None = None) -> Row:
    """Make a call's row. It is a pure function of the call, and never raises, whatever a view does."""
    registry = registry or default_registry()
    claim = registry.find(call.name, call.agent)
    title = _attempt(lambda: _title(call, claim), "The title of the view failed")
    card, is_shaped = _card(call, claim, registry) if call.result else (None, False)
    # A view that gives the row a title draws the arguments in its card.
    is_drawn_by_view = bool(title and card and card.tag != "generic" and not is_shaped)
    return Row(
        call=call,
        kind=claim.kind if claim else "other",
        summary=title or summarize_arguments(call),
        card=card,
        card_shows_arguments=is_drawn_by_view or _names_only_its_subject(call, card),
        looks_failed=card is not None and is_shaped and looks_failed(card, ToolRequest(call)),
    )


def present_explained(call: Call) -> tuple[Row, list[str]]:
    """Make a call's row, and say which readings competed, why one won, and what each claim rests on."""
    with explaining.collecting() as notes:
        row = present(call)
    return row, notes or ["No view and no shape fits, so the result is shown as text."]


def _names_only_its_subject(call: Call, card: Card | None) -> bool:
    """Say whether the one argument is the path or the address in the card's heading."""
    if isinstance(card, ReadCard):
        return list(call.args.values()) == [card.path]
    return isinstance(card, WebCard) and card.url is not None and list(call.args.values()) == [card.url]


def _title(call: Call, claim: Claim | None) -> str | None:
    return fit_on_row(claim.title(call) or "") if claim and claim.title else None


def _card(call: Call, claim: Claim | None, registry: Registry) -> tuple[Card, bool]:
    """Give the attached card, else the claimed view's, else that of the shape, and say if it is that."""
    agent = agent_named(call.agent)
    dialect = agent.dialect if agent else VERBATIM
    view = claim.view if claim else None
    is_ok = call.state == "ok"
    if card := _attached(call):
        return _with_agent_cut(call, card, dialect), False
    wants_errors = claim is not None and claim.errors and call.state == "error"
    if view and (is_ok or wants_errors) and (card := _by_view(view, call)):
        return _with_agent_cut(call, card, dialect), False
    added = [_guarded(shape) for shape in registry.shapes]
    if (
        is_ok
        and view is None
        and (card := _attempt(lambda: by_shape(call, dialect, added), "Reading by shape failed"))
    ):
        return card, True
    explaining.note(
        "The result is shown as it is written." if is_ok else "A call that failed shows its text."
    )
    is_a_servers_error = call.is_mcp and call.state == "error"
    return (as_failure if is_a_servers_error else as_written)(call, dialect), False


def _by_view(view: View, call: Call) -> Card | None:
    card = _attempt(lambda: _checked(view(call)), "The view {by} was refused", view)
    explaining.note("The view {by} gave the card." if card else "The view {by} gave no card.", view)
    return card


def _guarded(shape: Shape) -> Shape:
    def guarded(call: Call, text: str) -> Card | None:
        if card := _attempt(lambda: _checked(shape(call, text)), "The shape {by} was refused", shape):
            explaining.note(f"The shape {{by}} gave a {card.tag} card.", shape)
        return card

    return guarded


def _attached(call: Call) -> Card | None:
    given = call.result.mcp_meta.get(attached_card.KEY) if call.result else None
    if given is None:
        return None
    if call.state != "ok":
        explaining.note("The attached card was not used, since the call failed.")
        return None
    card = _attempt(
        lambda: attached_card.from_attached(given, call.text or ""), "The attached card was refused"
    )
    if card:
        explaining.note("The card is the one that the server attached.")
    return card


def _attempt(step: Callable[[], T], failure: str, by: Callable[..., object] | None = None) -> T | None:
    try:
        return step()
    except (Exception, SystemExit) as error:
        logger.debug("a view declined by raising", exc_info=True)
        explaining.note(f"{failure}: {type(error).__name__}: {error}", by)
        return None


def _checked(card: Card | None) -> Card | None:
    """Check the types in a view's card.

    Constructors do not check types, and a wrong one would fail later, in a renderer.
    """
    if card is not None:
        _CARD.decode(exact_json.dumps(card))
    return card if isinstance(card, Card) else None


def _with_agent_cut(call: Call, card: Card, dialect: Dialect) -> Card:
    """Mark a view's card as partial if the agent cut what it was drawn from."""
    if any(cut.by == "agent" for cut in card.cuts):
        return card
    shortened = dialect.find_cut(call.text or "")
    is_stored = shortened is not None and shortened.cut.stored_at is not None
    if dialect.keeps_commands_whole and isinstance(card, TerminalCard) and not is_stored:
        shortened = dialect.find_cut(card.output)
    return card.with_cut(shortened.cut) if shortened else card
