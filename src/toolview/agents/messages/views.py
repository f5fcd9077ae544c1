"""The cards of the tools that an API runs itself, or asks its caller to run."""

from toolview.agents.shared_views import facts_of
from toolview.cards import Card, TerminalCard
from toolview.cards.registry import Claim
from toolview.core.model import Call, Text
from toolview.core.record_keys import without_keys
from toolview.logs.records import exact_members, items
from toolview.shapes.input.dialect import VERBATIM
from toolview.shapes.result import by_shape

_STREAMS = ("stdout", "stderr")


def commands_view(call: Call) -> Card | None:
    """Draw one or more commands. A program's own function of the same name is read by its shape."""
    exit_code = facts_of(call).get("exitCode")
    if exit_code is None or call.result is None:
        return by_shape(call, VERBATIM, [])
    outputs = [exact_members(item.text.encode()) for item in call.result.content if isinstance(item, Text)]
    texts = [str(output[stream]) for output in outputs for stream in _STREAMS if output.get(stream)]
    if len(outputs) == 1:
        others = without_keys(outputs[0], *_STREAMS, "exit_code", "return_code", "type")
    else:
        others = {"exit codes": [output.get("exit_code") for output in outputs]}
    return TerminalCard(
        command=call.string_argument("command", "code")
        or "\n".join(map(str, items(call.args.get("commands")))),
        output="".join(text.removesuffix("\n") + "\n" for text in texts),
        exit_code=exit_code,
        fields={key: value for key, value in others.items() if value},
    )


VIEWS = dict.fromkeys(["shell", "bash_code_execution", "code_execution"], Claim(commands_view, "execute"))
