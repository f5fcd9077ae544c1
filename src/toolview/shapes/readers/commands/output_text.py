"""The text of a tool that was given a command. It has a status only where its first line states one."""

import re
import shlex

from toolview.cards import (
    TerminalCard,
)
from toolview.core import explaining
from toolview.core.record_keys import find_key
from toolview.shapes import vocabulary
from toolview.shapes.evidence import HINTED
from toolview.shapes.input.request import ToolRequest
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import (
    Example,
    Reading,
    TextShape,
)

_RUNS = ("run", "exec", "execute", "shell", "bash", "command", "process", "terminal", "cmd", "cli", "ssh")
# Such a tool stores or judges a command, and its answer is not the command's output.
_ONLY_HANDLES = (*vocabulary.WRITING_VERBS, "check", "validate", "explain")
# "Exit code: 1" as the first line, where it is the server's and not the command's.
_STATUS_LINE = re.compile(
    r"\W{0,4}(?:exit[ _](?:code|status)|return[ _]?code)\W{1,4}?(-?\d{1,10})\W{0,4}?(?:\n|\Z)", re.I
)


def read(sample: Sample) -> Reading | None:
    command = command_of(sample.request)
    # JSON is more likely the server's own answer.
    if not command or isinstance(sample.value, dict | list) or not sample.opens:
        return None
    # An editor's "command" is a word such as "view".
    if not sample.request.tool_says(*_RUNS) and " " not in command:
        return None
    if sample.request.tool_says(*_ONLY_HANDLES) and not sample.request.tool_says("run", "exec", "execute"):
        return None
    if status := _STATUS_LINE.match(sample.text):
        explaining.note(f"The exit status rests on the line {status[0].strip()!r}.")
        card = TerminalCard(command, sample.text[status.end() :], int(status[1]))
        return Reading(card, HINTED, syntax=[status[0]], is_verbatim=True)
    return Reading(TerminalCard(command, sample.text), HINTED, is_verbatim=True)


def command_of(request: ToolRequest) -> str | None:
    key = find_key(request.args, vocabulary.COMMAND, lambda value: isinstance(value, str | list))
    if key is None:
        return None
    command = request.args[key]
    if isinstance(command, list):
        return shlex.join(map(str, command))
    rest_key = find_key(
        request.args, vocabulary.COMMAND_ARGUMENTS, lambda rest: rest and isinstance(rest, list)
    )
    if rest_key is None:
        return str(command)
    return f"{command} {shlex.join(map(str, request.args[rest_key]))}"


SHAPE = TextShape(
    name="output_text",
    read=read,
    takes=[Example("Exit code: 1\ntea,tins\na,1\nb,2", "run", {"command": "cat teas.csv"})],
    leaves=[
        Example("Sencha", "editor", {"command": "view"}),
        Example("Allowed", "check_command", {"command": "rm tins.txt"}),
        Example("Added as job 4", "add_job", {"command": "make tea"}),
    ],
)
