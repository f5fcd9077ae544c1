"""One server's entry in a host's settings, with `toolview wrap` before it and without."""

import os
import re
import shutil
import sys
import sysconfig
from typing import NamedTuple

from toolview.core.record_keys import without_keys
from toolview.core.text import file_name_of
from toolview.hosts.settings_file import Entry
from toolview.logs.records import items, members, string

_URL_KEYS = ("url", "httpUrl", "serverUrl")
CHANGED_KEYS = ("type", "command", "args", "env", "headers", *_URL_KEYS)
"""Wrapping changes no other key."""

SECRETS_IN_AN_ADDRESS = re.compile(r"(?<=://)[^?]+(?=@)|(?<=\?).+|(?<=/)[\w=-]{24,}(?![\w=.:-])")
"""The login, the query, and any long run in the path."""

_OPTIONS_WITH_A_VALUE = ("--name", "--log", "--url", "--header")
_OWN_VARIABLE = re.compile(r"\$\{(TOOLVIEW_(?:URL|HEADER_\d+))\}")


class Wrapping(NamedTuple):
    """What stands behind `toolview wrap`: a command, or an address with its headers."""

    command: list[str]
    url: str | None
    headers: list[str]


def command_of(entry: Entry) -> list[str]:
    return [str(word) for word in [entry["command"], *items(entry.get("args"))]] if "command" in entry else []


def url_of(entry: Entry) -> str | None:
    return None if "command" in entry else next(filter(None, map(string, map(entry.get, _URL_KEYS))), None)


def wrapping_of(entry: Entry) -> Wrapping | None:
    """Read an entry that is wrapped, also by hand. None for any other."""
    words = command_of(entry)
    if "wrap" not in words or not _starts_toolview(words[: words.index("wrap")]):
        return None
    rest = words[words.index("wrap") + 1 :]
    options: list[tuple[str, str]] = []
    while rest and rest[0].startswith("--") and (option := rest.pop(0)) != "--":
        name, _, value = option.partition("=")
        options.append((name, rest.pop(0) if option in _OPTIONS_WITH_A_VALUE and rest else value))
    url = dict(options).get("--url")
    return (
        Wrapping(rest, url, [value for name, value in options if name == "--header"]) if rest or url else None
    )


def _starts_toolview(words: list[str]) -> bool:
    """Take toolview's own program, and a launcher of it, such as `uvx toolview` or `python -m toolview`."""
    return bool(words) and file_name_of(words[-1]).lower().removesuffix(".exe") == "toolview"


def has_lost_toolview(entry: Entry) -> bool:
    """Say whether a wrapped entry names a program that has been moved or removed since."""
    program = command_of(entry)[0] if wrapping_of(entry) else ""
    return os.path.isabs(program) and "${" not in program and shutil.which(program) is None


def with_this_toolview(entry: Entry) -> Entry:
    old = command_of(entry)
    program, *words = [*_toolview_for(entry), *old[old.index("wrap") :]]
    return entry | {"command": program, "args": words}


def why_not_wrappable(entry: Entry) -> str | None:
    if url := url_of(entry):
        return _why_not_over_http(entry, url)
    command, arguments = string(entry.get("command")), entry.get("args", [])
    if not command or not isinstance(arguments, list) or not all(isinstance(word, str) for word in arguments):
        return "it has no command with a list of words, and no address"
    if not arguments and re.match(r"[\w.-]+ ", command):
        return "its command holds its arguments; put them in args"
    return None


def _why_not_over_http(entry: Entry, url: str) -> str | None:
    if entry.get("type") == "sse" or url.partition("?")[0].rstrip("/").endswith("/sse"):
        return "it uses the older SSE transport"
    if not url.startswith(("http://", "https://", "${")):
        return "its address is not HTTP"
    if entry.get("auth") or entry.get("oauth"):
        return "it has OAuth settings of its own"
    if not all(isinstance(value, str) for value in members(entry.get("headers")).values()):
        return "one of its headers is not a string"
    return None


def wrapped(name: str, entry: Entry) -> Entry:
    program, *words = [*_toolview_for(entry), "wrap", "--cards", "--name", name]
    url = url_of(entry)
    if url is None:
        return _replacing(
            entry, ["command", "args"], {"command": program, "args": [*words, "--", *command_of(entry)]}
        )
    # What may be a secret goes into the environment, since any user can read a command line.
    variables = {"TOOLVIEW_URL": url} if SECRETS_IN_AN_ADDRESS.search(url) or "${" in url else {}
    words += ["--url", "${TOOLVIEW_URL}" if variables else url]
    for number, (header, value) in enumerate(members(entry.get("headers")).items(), 1):
        variables[f"TOOLVIEW_HEADER_{number}"] = value
        words += ["--header", f"{header}: ${{TOOLVIEW_HEADER_{number}}}"]
    local: Entry = {"command": program, "args": words}
    if variables:
        local["env"] = members(entry.get("env")) | variables
    return _with_type(_replacing(entry, [*_URL_KEYS, "headers"], local), "stdio")


def unwrapped(entry: Entry) -> Entry:
    """Give the entry that a wrapped one stands for, as far as its own words tell. Any other stays."""
    wrapping = wrapping_of(entry)
    if wrapping is None:
        return entry
    if wrapping.url is None:
        program, *arguments = wrapping.command
        direct: Entry = {"command": program, "args": arguments} if arguments else {"command": program}
        return _replacing(entry, ["command", "args"], direct)
    environment = dict(members(entry.get("env")))

    def filled(text: str) -> str:
        return _OWN_VARIABLE.sub(lambda variable: str(environment.pop(variable[1], variable[0])), text)

    remote: Entry = {"url": filled(wrapping.url)}
    if headers := [line.partition(":") for line in wrapping.headers]:
        remote["headers"] = {name: filled(value.strip()) for name, _, value in headers}
    if environment:
        remote["env"] = environment
    return _with_type(_replacing(entry, ["command", "args", "env"], remote), "http")


def spelled_like(remote: Entry, original: Entry) -> Entry:
    """Give a remote entry the `type`, and the key for its address, that its host is known to accept."""
    key = next(key for key in _URL_KEYS if key in original)
    spelled = _replacing(remote, ["url"], {key: remote["url"]})
    return _with_type(spelled, original["type"]) if "type" in original else spelled


def _replacing(entry: Entry, old_keys: list[str], new_members: Entry) -> Entry:
    """Put new members in the place of the first old key."""
    first = min(at for at, key in enumerate(entry) if key in old_keys)
    before = {key: entry[key] for key in list(entry)[:first]}
    return before | new_members | without_keys(entry, *old_keys, *new_members)


def _with_type(entry: Entry, transport: str) -> Entry:
    return entry | {"type": transport} if "type" in entry else entry


def _toolview_for(entry: Entry) -> list[str]:
    """Give the words that start toolview, whatever PATH the host has."""
    script = shutil.which("toolview", path=sysconfig.get_path("scripts"))
    has_python_settings = any(name.startswith("PYTHON") for name in members(entry.get("env")))
    if script and not has_python_settings and "envFile" not in entry:
        return [os.path.abspath(script)]
    # With -E, a PYTHONPATH or PYTHONHOME that is meant for the server does not reach toolview's own Python.
    return [sys.executable, "-E", "-P", "-m", "toolview"]
