"""What commands print besides their own tables: JSON lines, and warnings."""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from toolview.sessions.log import Log

PIPE_WIDTH = 120


def print_json(value: object) -> None:
    from toolview.core import exact_json

    print_json_text(exact_json.dumps(value))


def print_json_text(text: str) -> None:
    """Print a line of JSON as UTF-8, whatever the locale."""
    from toolview.render.control_characters import escape_in_json

    sys.stdout.buffer.write(escape_in_json(text).encode() + b"\n")


def output_width() -> int:
    import shutil

    return shutil.get_terminal_size((PIPE_WIDTH, 24)).columns


def warn(text: str) -> None:
    from toolview.render.control_characters import visible_line

    print(f"toolview: {visible_line(text)}", file=sys.stderr)


def warn_of_problems(log: "Log", already_named: int = 0) -> None:
    for problem in log.problems[already_named:]:
        warn(f"{log.name}: {problem}")
