"""The output of a command. It has a status only where the result states one."""

import re
import shlex
from typing import Any

from toolview.cards import Card, TerminalCard
from toolview.core import exact_json
from toolview.core.record_keys import find_key, without_keys
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.input.sample import Sample

_COMMAND_KEYS = ("command", "cmd", "commandline", "clicommand")
_CODE_KEYS = ("exitcode", "returncode", "exitstatus")
_RUNS = ("run", "exec", "execute", "shell", "bash", "command", "process", "terminal", "cmd", "cli", "ssh")
# "Exit code: 1" as the first line, where it is the server's and not the command's.
_STATUS_LINE = re.compile(
    r"\W{0,4}(?:exit[ _](?:code|status)|return[ _]?code)\W{1,4}?(-?\d{1,10})\W{0,4}?(?:\n|\Z)", re.I
)


def output_in_fields(layer: Enveloped) -> Card | None:
    """Read `{stdout, stderr, return_code}` and the like."""
    value = layer.value
    if not isinstance(value, dict):
        return None
    code_key = find_key(value, _CODE_KEYS, _is_integer)
    streams = [key for name in ("stdout", "stderr") if (key := find_key(value, [name]))]
    if streams:
        code_key = code_key or find_key(value, ("code", "status", "rc"), _is_exit_code)
    elif code_key and (output_key := find_key(value, ["output"])):
        streams = [output_key]
    else:
        return None
    command_key = find_key(value, _COMMAND_KEYS)
    command = (
        value[command_key]
        if command_key
        else _command(layer.sample) or layer.sample.argument("code", "script")
    )
    output = "".join(_as_lines(value[key]) for key in streams)
    code = int(value[code_key]) if code_key else None
    return TerminalCard(
        command or "", output, code, fields=without_keys(value, command_key, code_key, *streams)
    )


def output_as_text(sample: Sample) -> Card | None:
    """Read the text of a tool that was given a command. JSON is more likely the server's own answer."""
    command = _command(sample)
    if not command or isinstance(sample.value, dict | list) or not sample.opens:
        return None
    # An editor's "command" is a word such as "view".
    if not sample.tool_says(*_RUNS) and " " not in command:
        return None
    if status := _STATUS_LINE.match(sample.text):
        return TerminalCard(command, sample.text[status.end() :], int(status[1]))
    return TerminalCard(command, sample.text)


def _command(sample: Sample) -> str | None:
    args = sample.call.args
    key = find_key(args, _COMMAND_KEYS, lambda value: isinstance(value, str | list))
    if key is None or isinstance(args[key], str):
        return args.get(key or "")
    return shlex.join(map(str, args[key]))


def _is_integer(value: Any) -> bool:
    return exact_json.is_number(value) and re.fullmatch(r"-?\d{1,10}", str(value)) is not None


def _is_exit_code(value: Any) -> bool:
    """Tell an exit code from an HTTP status."""
    return _is_integer(value) and int(value) < 200


def _as_lines(text: str) -> str:
    return text if not text or text.endswith("\n") else text + "\n"
