"""Holds the story that every agent acts out: the prompts, and what the model answers to each."""

import json
from dataclasses import dataclass

from tests.kit import tea_shop

SERVER = "probe"
COMMAND = "echo '2 totals are a cent short'; exit 3"
FILE = "shop/invoice.py"
OLD_LINE = "    return int(net(items) * (1 + VAT))"
NEW_LINE = "    return int(net(items) * (1 + VAT) + 0.5)"
ORDERS = [{"id": row[0], "tea": row[1], "net": row[2], "charged": row[3]} for row in tea_shop.ORDERS[:3]]
SUMMARY = "Summary so far: total() dropped the fraction of a cent, and now rounds half up."
FEW_TOKENS = 100
TITLE = "Invoices a cent short"


@dataclass(frozen=True)
class Call:
    """Describes a tool call and its true outcome. A built-in tool has no server."""

    id: str
    server: str | None
    tool: str
    arguments: dict | str
    state: str = "ok"


@dataclass(frozen=True)
class Step:
    """Describes one answer of the model, and how many tokens it claims to have read."""

    text: str = ""
    reasoning: str = ""
    call: Call | None = None
    input_tokens: int = FEW_TOKENS


@dataclass(frozen=True)
class Turn:
    """Pairs a prompt with the model's answers to it."""

    prompt: str
    steps: list[Step]


def opening(command, read, edit, orders=ORDERS):
    """Builds the first turn. The command, the read and the edit each pair a built-in tool with its input."""
    listing = Call("call_orders", SERVER, "echo", {"text": json.dumps(orders, ensure_ascii=False)})
    refusal = Call("call_ledger", SERVER, "fail", {"text": "The ledger is locked."}, "error")
    steps = [
        Step("I'll start with the orders.", "A missing cent suggests a rounding error.", listing),
        Step(call=refusal),
        Step(call=Call("call_check", None, *command, "error")),
        Step(call=Call("call_read", None, *read)),
        Step(call=Call("call_edit", None, *edit)),
        Step("`total()` cut off the fraction of a cent. It now rounds half up."),
    ]
    return Turn(tea_shop.PROMPT, steps)


def after_resume(tokens_at_call=FEW_TOKENS, tokens_at_end=FEW_TOKENS):
    """Builds the second turn. A high count of tokens in either answer makes an agent compact after it."""
    call = Call("call_total", SERVER, "echo", {"text": "Order 1042 comes to 13.38."})
    steps = [
        Step(call=call, input_tokens=tokens_at_call),
        Step("It comes to 13.38.", input_tokens=tokens_at_end),
    ]
    return Turn("What does order 1042 come to now?", steps)


def after_compaction():
    """Builds the turn that follows the compaction."""
    call = Call("call_stock", SERVER, "stock__level", {"text": "12 tins of Sencha"})
    return Turn("How much Sencha is left?", [Step(call=call), Step("There are 12 tins.")])


def refund(prompt):
    """Builds an extra turn, for an agent that can start one in another way."""
    call = Call("call_refund", SERVER, "echo", {"text": "Order 1057 is owed one cent."})
    return Turn(prompt, [Step(call=call), Step("Order 1057 is owed one cent.")])
