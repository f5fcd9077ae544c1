"""The released interface, as data: what a program may have been written against."""

import inspect
from dataclasses import is_dataclass

import click
import msgspec

import toolview
import toolview.cards
import toolview.cli
import toolview.tools
from tests.kit.logs import fixture, json_lines
from toolview.api.rows import Rows
from toolview.core.model import Tokens
from toolview.sessions.search.hits import Hit


def parameters(function):
    """Each parameter as `name`, with `*` before it if it is keyword-only and `=` after it if it is optional."""
    described = []
    for parameter in inspect.signature(function).parameters.values():
        stars = {parameter.KEYWORD_ONLY: "*", parameter.VAR_KEYWORD: "**"}.get(parameter.kind, "")
        ending = "" if parameter.default is parameter.empty else "="
        described.append(stars + parameter.name + ending)
    return described


def of_class(kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("toolview")]
    members = {name: value for base in reversed(own) for name, value in vars(base).items() if name[0] != "_"}
    methods = {name: getattr(kind, name) for name in members if inspect.isroutine(members[name])}
    described = dict.fromkeys(members) | {name: parameters(m) for name, m in methods.items() if callable(m)}
    is_built = (
        issubclass(kind, msgspec.Struct) or is_dataclass(kind) or any("__init__" in vars(b) for b in own)
    )
    return described | ({"()": parameters(kind)} if is_built else {})


def of_commands(command, path):
    described = {
        path: sorted(flag for p in command.params for flag in p.opts + p.secondary_opts if flag[0] == "-")
    }
    for name, inner in command.commands.items() if isinstance(command, click.Group) else ():
        described |= of_commands(inner, f"{path} {name}")
    return described


def describe():
    names = {}
    for module in (toolview, toolview.cards, toolview.tools):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            names[path] = parameters(value) if inspect.isfunction(value) else None
            if inspect.isclass(value):
                names |= {f"{path}.{member}": found for member, found in of_class(value).items()}
    # Programs get these from `find` and from a session, and never import them.
    for path, kind in [("Hit", Hit), ("Rows", Rows), ("Tokens", Tokens)]:
        names |= {f"{path}.{member}": found for member, found in of_class(kind).items() if member != "()"}
    return {"names": names, "flags": of_commands(toolview.cli.cli, "toolview")}


def json_keys(command):
    """The paths of all keys that a command prints for a recorded session, such as `card.cuts.by`."""
    log = fixture("builtin")
    words = [log if word == "LOG" else word for word in command.split()]
    return sorted({path for line in json_lines(*words) for path in key_paths(line)})


def key_paths(value, prefix=""):
    if isinstance(value, list):
        for item in value:
            yield from key_paths(item, prefix)
    elif isinstance(value, dict):
        for key, member in value.items():
            yield prefix + key
            yield from key_paths(member, f"{prefix}{key}.")
