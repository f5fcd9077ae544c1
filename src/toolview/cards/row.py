"""A call as it is shown. Renderers know rows and cards, and nothing else."""

import json
from typing import Any

from msgspec import UNSET, Struct

from toolview.cards import Card, GenericCard, JsonCard, TerminalCard
from toolview.cards.notebook_display import Displayable
from toolview.cards.summaries.affected_rows import affected_rows, is_a_definition, is_a_write
from toolview.cards.summaries.echo import size_or_outcome, without_echoes
from toolview.cards.summaries.error import WIDTH, summarize_error
from toolview.cards.summaries.json import summarize_json
from toolview.cards.summaries.new_record import summarize_new_record
from toolview.cards.summaries.restated_request import with_the_answer_under_its_heading
from toolview.core import exact_json, times
from toolview.core.exit_status import NO_STATUS, has_failed
from toolview.core.model import Call, Kind, Progress
from toolview.core.phrases import Say, english
from toolview.core.text import one_line
from toolview.core.token_estimates import Estimate
from toolview.fields.operations import operation_of
from toolview.fields.request import Request

_MANY_TOKENS = 10_000


class Row(Struct, Displayable, frozen=True, kw_only=True):
    call: Call
    kind: Kind
    summary: str | None
    card: Card | None
    card_shows_arguments: bool = False
    looks_failed: bool = False
    """The result plainly is an error, although its server did not flag it."""
    subagent_calls: int | None = None
    """How many calls the subagent made that this call started, where they are counted and not shown."""
    states_its_size: bool = False
    """The row gives its result's tokens, however few they are."""

    def result_summary(self, say: Say = english) -> str | None:
        """Say in a few words what came back, or give the cause of the error."""
        if self.subagent_calls is None:
            return self._outcome(say)
        made = say("{n} subagent call|{n} subagent calls", n=self.subagent_calls)
        return " · ".join(filter(None, [made, self._outcome(say)]))

    def _outcome(self, say: Say) -> str | None:
        card, call = self.card, self.call
        if call.progress:
            return _progress_in_words(call.progress, say)
        if card is None or call.state == "stopped":
            return None
        if card.failed:
            return card.summary(say)
        if call.state != "ok" or self.looks_failed:
            return summarize_error(self._text_of_the_error(card))
        if (affected := affected_rows(call, card)) is not None:
            return say("{n} row affected|{n} rows affected", n=affected)
        summary = summarize_new_record(card, call) or _summary_for(call, card, say)
        if summary == say("no results") and (is_a_definition(call) or is_a_write(call)):
            return say("no rows returned")
        if summary in call.args.values():
            return size_or_outcome(card, call, say) or summary
        return summary and without_echoes(summary, card, call, say)

    def _text_of_the_error(self, card: Card) -> str:
        call, text = self.call, self.call.text or ""
        if call.state == "error" and isinstance(card, TerminalCard) and card.note:
            # The note says why the command was ended, which its output does not.
            return card.note
        # Of an error that came inside JSON or tags, only the card has the words alone.
        if self.looks_failed and isinstance(card, JsonCard) and '\\"' in text:
            return exact_json.dumps(card.value)
        if self.looks_failed and isinstance(card, GenericCard) and not card.cards:
            return card.words
        return (call.result and call.result.report) or text

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.call.result_tokens, self.call.tokens_lack_a_part)

    @property
    def many_tokens(self) -> int | None:
        """The tokens that the result took, if they are so many that the row says so."""
        tokens = self.call.result_tokens or 0
        return tokens if tokens >= _MANY_TOKENS or (tokens and self.states_its_size) else None

    def size_warning(self, say: Say = english) -> str | None:
        return say("{about} tokens", about=self.estimate.in_words(say)) if self.many_tokens else None

    @property
    def failed(self) -> bool:
        """An error, or a command that exited with a non-zero status. What only looks failed is neither."""
        status = self.card.exit_status if self.card and not self.looks_failed else NO_STATUS
        return has_failed(self.call.state, status)

    def to_dict(self) -> dict[str, Any]:
        """Give `to_json` as plain Python values."""
        return dict(json.loads(self.to_json()))

    def to_json(self) -> str:
        """Give the line that `toolview show --json` prints."""
        return exact_json.dumps(self.json_fields())

    def json_fields(self) -> dict[str, object]:
        call = self.call
        structured = call.result.structured if call.result else UNSET
        return {
            "id": call.id,
            "number": call.number,
            "startedAt": times.iso(call.started_ms),
            "parent": call.parent,
            "name": call.name,
            "server": call.server,
            "tool": call.tool,
            "kind": self.kind,
            "state": call.state,
            "inherited": call.inherited,
            "arguments": call.arguments,
            "text": call.text,
            "resultBytes": None if call.text is None else len(call.text.encode(errors="replace")),
            "resultTokens": call.result_tokens,
            "resultTokensAtLeast": self.estimate.is_lower_bound,
            "structured": None if structured is UNSET else structured,
            "summary": self.summary,
            "resultSummary": self.result_summary(),
            "durationMs": call.duration_ms,
            "looksFailed": self.looks_failed,
            "hints": call.hints,
            "card": self.card and self.card.stored(),
        }


def _summary_for(call: Call, card: Card, say: Say) -> str:
    """A tool's name says which of a record's members is the answer, and a card does not know its tool."""
    if isinstance(card, GenericCard) and not card.cards and not card.is_partial:
        return with_the_answer_under_its_heading(card.summary(say), card.words, call)
    if not isinstance(card, JsonCard) or card.is_partial:
        return card.summary(say)
    return summarize_json(card.value, say, roles=card.roles, request=Request.of(operation_of(call), {}))


def _progress_in_words(progress: Progress, say: Say) -> str | None:
    if progress.needs_input:
        return say("waiting for input")
    amount = None if progress.done is None else f"{progress.done:,.10g}"
    if amount and progress.total:
        amount = say("{shown} of {all}", shown=amount, all=f"{progress.total:,.10g}")
    return one_line(" · ".join(filter(None, [amount, progress.message])), WIDTH) or None
