"""A program written against a release keeps working. `released.json` lists what there was; it only grows."""

import json
import subprocess
import sys
from importlib.metadata import entry_points
from pathlib import Path

import pytest

import toolview.cli
from tests.kit.interface import describe
from tests.kit.logs import fixture, json_lines

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text())
JSON_KEYS = {
    "show": "id parent name server tool kind state inherited arguments text summary resultSummary durationMs card",
    "list": "agent id title cwd parent path modified bytes",
    "tools": "name server tool offered called failed durationMs",
}


def takes_the_same_calls(old, new):
    """Old parameters keep their names and places, and new ones are optional."""
    positional = [name.rstrip("=") for name in old if not name.startswith("*")]
    in_place = [name.rstrip("=") for name in new[: len(positional)]] == positional
    kept = all(name in new or f"{name}=" in new for name in old)
    return in_place and kept and all(name in old or name.endswith("=") for name in new)


def test_every_released_name_takes_the_same_calls():
    now = describe()["names"]
    assert RELEASED["names"].keys() - now.keys() == set()
    called = {name: old for name, old in RELEASED["names"].items() if old is not None}
    assert {name: now[name] for name, old in called.items() if not takes_the_same_calls(old, now[name])} == {}


def test_every_released_command_has_its_flags():
    now = describe()["flags"]
    assert [
        (name, flag) for name, flags in RELEASED["flags"].items() for flag in set(flags) - set(now[name])
    ] == []


@pytest.mark.parametrize("command", JSON_KEYS)
def test_json_keeps_its_keys(command):
    first, *_ = json_lines(command, fixture("builtin"))
    assert set(JSON_KEYS[command].split()) <= first.keys()


def test_the_program_is_where_installers_put_it():
    (script,) = entry_points(group="console_scripts", name="toolview")
    assert script.load() is toolview.cli.main


def test_an_installed_plugin_can_start_the_engine_by_name():
    content = [{"type": "text", "text": '[{"a": 1}]'}]
    request = {"name": "mcp__a__b", "arguments": "{}", "state": "ok", "want": "body", "content": content}
    command = [sys.executable, "-m", "toolview.dsh.engine"]
    answer = json.loads(
        subprocess.run(command, input=json.dumps(request), capture_output=True, text=True).stdout
    )
    assert (answer["card"], answer["summary"], answer["more"]) == ("table", "a: 1", False)
    assert "<table>" in answer["html"]
