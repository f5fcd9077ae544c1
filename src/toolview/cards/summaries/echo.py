"""What a row says where its result would only repeat an argument, as a fetched page's title may."""

from toolview.cards import Card, JsonCard
from toolview.cards.summaries.json import summarize_json
from toolview.core.model import Call
from toolview.core.phrases import Say
from toolview.core.text import split_lines


def size_or_outcome(card: Card, call: Call, say: Say) -> str | None:
    if isinstance(card, JsonCard) and isinstance(card.value, dict):
        asked = list(call.args.values())
        others = {key: value for key, value in card.value.items() if value not in asked}
        summary = summarize_json(others, say)
        if summary in asked:
            summary = summarize_json({k: v for k, v in others.items() if not isinstance(v, dict)}, say)
        return summary if others else None
    lines = len(split_lines(card.source() or call.text or ""))
    return say("{n} line|{n} lines", n=lines) if lines > 1 else None
