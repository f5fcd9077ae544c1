"""The output of a command in fields, such as `{stdout, stderr, return_code}`."""

import re
from typing import Any

from toolview.cards import (
    TerminalCard,
)
from toolview.core import exact_json
from toolview.core.record_keys import find_key, without_keys
from toolview.shapes import vocabulary
from toolview.shapes.evidence import PARSED, WORDED, hinted_if
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.readers.commands.output_text import command_of
from toolview.shapes.shape import (
    Example,
    Reading,
    ValueShape,
)

_EXIT_CODE = re.compile(r"-?\d{1,10}")
_LOWEST_HTTP_STATUS = 200


def read(given: Enveloped) -> Reading | None:
    value = given.value
    if not isinstance(value, dict):
        return None
    code_key = find_key(value, vocabulary.EXIT_CODE, _is_integer)
    streams = [key for name in vocabulary.STREAMS if (key := find_key(value, [name]))]
    output_key = None if find_key(value, ["stdout"]) else find_key(value, ["output"])
    if streams:
        code_key = code_key or find_key(value, ("code", "status", "rc"), _is_exit_code)
    elif not code_key or not output_key:
        return None
    # An `output` stands for the streams only if it has all that they say, or it would bury an error.
    if output_key and all(value[key] in value[output_key] for key in streams):
        empty_streams = [key for key in streams if not value[key]]
        streams = [output_key, *empty_streams]
    # Until a command ends, its status is a placeholder.
    if find_key(value, ("running", "isrunning"), lambda switch: switch is True):
        code_key = None
    asked = command_of(given.request) or given.request.argument("code", "script")
    command_key = find_key(value, vocabulary.COMMAND)
    card = TerminalCard(
        command=value[command_key] if command_key else asked or "",
        output="".join(_as_lines(value[key]) for key in streams),
        exit_code=int(value[code_key]) if code_key else None,
        fields=without_keys(value, command_key, code_key, *streams),
    )
    return Reading(card, PARSED | WORDED | hinted_if(asked))


def _is_integer(value: Any) -> bool:
    return exact_json.is_number(value) and _EXIT_CODE.fullmatch(str(value)) is not None


def _is_exit_code(value: Any) -> bool:
    return _is_integer(value) and int(value) < _LOWEST_HTTP_STATUS


def _as_lines(text: str) -> str:
    return text if not text or text.endswith("\n") else text + "\n"


SHAPE = ValueShape(
    name="output_record",
    read=read,
    takes=[Example({"stdout": "4 tins\n", "stderr": "", "return_code": 0}, "run", {"command": "count"})],
    leaves=[Example({"output": "4 tins", "status": 200})],
)
