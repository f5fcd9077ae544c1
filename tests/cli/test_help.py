import shlex
import subprocess
import sys

import click
import pytest

from tests.kit.logs import ROOT, toolview
from toolview.cli import cli

PRINT_IMPORTS = """
import sys, click
before = set(sys.modules)
from toolview.cli import main
try:
    main()
finally:
    print(*set(sys.modules) - before, file=sys.stderr)
"""


def commands_under(command, words=()):
    yield words, command
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands_under(inner, (*words, name))


COMMANDS = dict(commands_under(cli))
each_command = pytest.mark.parametrize("words", COMMANDS, ids=lambda words: " ".join(words) or "toolview")


def test_the_commands_are_grouped_by_task():
    sections = [section.splitlines() for section in toolview("--help").out.split("\n\n")[3:-1]]
    assert {heading: [line.split()[0] for line in lines] for heading, *lines in sections} == {
        "Look at sessions:": ["view", "show", "list", "find"],
        "Review and share a run:": ["summary", "tools", "export"],
        "Get cards in your agent or editor:": ["dsh", "hosts", "wrap"],
        "Work with MCP servers:": ["call", "replay", "mcp"],
    }


@pytest.mark.parametrize("columns", ["50", "80"])
@pytest.mark.parametrize("group", [(), ("dsh",), ("hosts",)])
def test_no_line_about_a_command_is_cut_short(group, columns):
    text = " ".join(toolview(*group, "--help", COLUMNS=columns).out.split())
    for name, command in COMMANDS[group].commands.items():
        assert f"{name} {command.short_help}" in text


@each_command
def test_each_help_ends_with_examples_whose_options_exist(words):
    heading, *examples = toolview(*words, "--help").out.split("\n\n")[-1].splitlines()
    assert heading.strip() in ("Example:", "Examples:") and examples
    for example in examples:
        program, *rest = shlex.split(example.partition(" -- ")[0])
        assert (program, *rest[: len(words)]) == ("toolview", *words)
        command = COMMANDS.get(tuple(rest[:2])) or COMMANDS[tuple(rest[:1])]
        known = {flag for option in command.params for flag in option.opts} | {"--help"}
        if not command.context_settings.get("ignore_unknown_options"):
            assert {word for word in rest if word.startswith("-")} <= known


@each_command
def test_the_reference_names_every_option(words):
    page = (ROOT / "docs/reference/commands.md").read_text("utf-8")
    options = [option for option in COMMANDS[words].params if isinstance(option, click.Option)]
    flags = [(option.secondary_opts or [max(option.opts, key=len)])[0] for option in options]
    assert [flag for flag in flags if f"`{flag}" not in page] == []


def test_help_imports_only_the_commands_and_a_little_of_the_core():
    done = subprocess.run([sys.executable, "-c", PRINT_IMPORTS, "--help"], capture_output=True, text=True)
    names = done.stderr.split()
    assert {name.partition(".")[0] for name in names} - sys.stdlib_module_names <= {"click", "toolview"}
    assert {name for name in names if name.startswith("toolview.") and ".cli" not in name} <= {
        "toolview.core",
        "toolview.core.errors",
        "toolview.core.kinds",
        "toolview.core.lazy_imports",
        "toolview.core.text",
    }
