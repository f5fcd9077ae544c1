"""All that toolview knows of one agent, as one value."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from toolview.cards import TerminalCard
from toolview.cards.registry import Claim
from toolview.core.model import Call, Result, SessionInfo
from toolview.core.token_estimates import USUAL_RATES, TokenRates
from toolview.core.wire_names import MCP_PREFIX, NameRule
from toolview.logs.location import Container, Location
from toolview.logs.reader import Reader
from toolview.shapes.input.dialect import VERBATIM, Dialect


def _none(*known: object) -> None:
    return None


def _nothing(*known: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, kw_only=True)
class Agent:
    """Only `name` and `readers` are needed. The rest is for what the agent does of its own."""

    name: str
    readers: Sequence[type[Reader]]
    """One for each form of its records, such as its log and its headless stream."""

    name_rule: NameRule = field(default_factory=NameRule)
    dialect: Dialect = VERBATIM

    token_rates: TokenRates = USUAL_RATES
    """How its usual model divides text into tokens."""

    is_own_tool: Callable[[str], bool] = lambda name: not name.startswith(MCP_PREFIX)
    """Says of a wire name that shows no server whether the tool is built in."""

    volatile_text: re.Pattern[str] | None = None
    """What it writes into a result that differs each time, such as how long the call took."""

    views: Mapping[str, Claim] = field(default_factory=dict)
    """The cards of its own tools, by wire name."""

    script_commands: Callable[[Call], Sequence[TerminalCard] | None] = _none
    """Gives the commands that a script ran and that have no rows of their own. None for any other call."""

    homes: Callable[[], Iterable[Path]] = _nothing
    """Gives the folders or files that hold its sessions on this machine."""

    containers: Sequence[Container] = ()
    """The kinds of file that hold its sessions and are no logs of lines."""

    superseded: Callable[[list[str]], Iterable[str]] = _nothing
    """Picks, from the file names of a folder, the logs that a newer one has replaced."""

    relatives: Callable[[Path], Iterable[Path]] = _nothing
    """Gives the files and folders in which the subagents of a log would lie."""

    surroundings: Callable[[Path], Mapping[str, str | None]] = lambda log: {}
    """Gives the fields of `SessionInfo` that only a log's place tells."""

    child_title: Callable[[Call], str | None] = _none
    """Gives the title of the session that a call started, for logs that do not record its id."""

    attachment: Callable[[Location, str], bytes | None] = _none
    """Reads the attachment of an id from a session's own store."""

    restore: Callable[[Path, SessionInfo, Call], Result | None] = _none
    """Reads the whole of a result that a log has cut, from the agent's own folder for such results."""

    stored_folders: Callable[[str], Iterable[str]] = _nothing
    """Gives the folders from which `restore` may read, for a log's absolute path.

    A search asks every agent about every log, for which `Path` would be too slow.
    """

    stored_mark: bytes = b""
    """What the record of such a result has, in lower case. A search cannot judge it by its bytes."""

    added_words: Sequence[str] = ()
    """What its readers and views write into a call although the log need not have it. Likewise."""

    logs_before_use: bool = False
    """It writes a log before anything is asked of it. Such a log is no session until it has an entry."""

    title_keys: Sequence[str] = ()
    """The JSON keys under which a record that follows the first prompt may give the session's title."""


def home_folder(variable: str, default: str) -> Path:
    """Give the folder that an environment variable names, or else `default` in the user's home."""
    chosen = os.environ.get(variable, "").strip()
    return Path(chosen).expanduser().absolute() if chosen else Path.home() / default
