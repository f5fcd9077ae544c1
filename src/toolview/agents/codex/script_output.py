"""What a script printed, and the results of commands in it."""

import re
from contextlib import suppress
from typing import NamedTuple

import msgspec

from toolview.agents.codex.script_source import Script
from toolview.agents.codex.scripts import HEADING
from toolview.agents.codex.shell_output import without_warning
from toolview.core.model import Content, Text

# Whether a printed result may be that of a command that failed or still runs.
UNFINISHED_OR_FAILED = re.compile(r'"wall_time_seconds": ?[\d.e-]+,\s*"(?:session_id"|exit_code": ?[1-9-])')
# Codex cuts a long text at any byte, so half of an escape may be left on either side of its mark.
_TORN_ESCAPE = re.compile(r'(?:(?<!\\)\\(?:u[0-9a-f]{0,3})?)?(…\d{1,18} tokens truncated…)"?')


class CommandResult(msgspec.Struct, forbid_unknown_fields=True):
    """What `exec_command` and `write_stdin` give a script. A command that still runs has a `session_id`."""

    wall_time_seconds: float
    output: str
    chunk_id: str | None = None
    exit_code: int | None = None
    session_id: int | None = None
    original_token_count: int | None = None


class Printed(NamedTuple):
    """`status` is Codex's own, such as "Script completed"."""

    status: str
    content: list[Content]


def printed_in(content: tuple[Content, ...]) -> Printed:
    first = content[0] if content else None
    heading = HEADING.match(first.text) if isinstance(first, Text) else None
    if heading is None:
        return Printed("", list(content))
    rest = heading.string[heading.end() :]
    return Printed(heading["status"], [Text(rest), *content[1:]] if rest else list(content[1:]))


def command_result(item: Content) -> CommandResult | None:
    text = without_warning(item.text) if isinstance(item, Text) else ""
    if not text.startswith("{"):
        return None
    for candidate in (text, _TORN_ESCAPE.sub(r"\1", text, count=1) if "truncated…" in text else ""):
        with suppress(ValueError, RecursionError):
            return msgspec.json.decode(candidate, type=CommandResult)
    return None


def only_result(script: Script, printed: Printed) -> CommandResult | None:
    """Give the result of a script's one command, if the script printed it whole."""
    if script.only_shell_use is None or script.prints_output:
        return None
    results = list(filter(None, map(command_result, printed.content)))
    return results[0] if len(results) == 1 else None
