"""The released interface, as data: what a program may have been written against."""

import inspect
from dataclasses import is_dataclass

import click
import msgspec

import toolview
import toolview.cards
import toolview.cli
import toolview.tools


def parameters(function):
    """Each parameter as `name`, with `*` before it if it is keyword-only and `=` after it if it is optional."""
    found = inspect.signature(function).parameters.values()
    return ["*" * (p.kind is p.KEYWORD_ONLY) + p.name + "=" * (p.default is not p.empty) for p in found]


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
    return {"names": names, "flags": of_commands(toolview.cli.cli, "toolview")}
