"""A program written against a release keeps working. `released.json` lists what there was; it only grows."""

import json
import subprocess
import sys
import urllib.request
from importlib.metadata import entry_points
from pathlib import Path

import pytest

import toolview.cli
from tests.kit.interface import describe, json_keys
from tests.kit.logs import fixture
from tests.kit.viewer import viewing

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text())


@pytest.fixture(scope="module")
def interface():
    return describe()


def takes_the_same_calls(old, new):
    """Old parameters keep their names and places, and new ones are optional."""
    positional = [name.rstrip("=") for name in old if not name.startswith("*")]
    in_place = [name.rstrip("=") for name in new[: len(positional)]] == positional
    kept = all(name in new or f"{name}=" in new for name in old)
    return in_place and kept and all(name in old or name.endswith("=") for name in new)


def test_every_released_name_takes_the_same_calls(interface):
    now = interface["names"]
    assert RELEASED["names"].keys() - now.keys() == set()
    called = {name: old for name, old in RELEASED["names"].items() if old is not None}
    assert {name: now[name] for name, old in called.items() if not takes_the_same_calls(old, now[name])} == {}


def test_every_released_command_has_its_flags(interface):
    now = interface["flags"]
    assert [
        (name, flag) for name, flags in RELEASED["flags"].items() for flag in set(flags) - set(now[name])
    ] == []


@pytest.mark.parametrize("command", RELEASED["json"])
def test_json_keeps_its_keys(command):
    assert set(RELEASED["json"][command]) - set(json_keys(command)) == set()


def test_every_released_route_answers():
    with viewing(fixture("builtin")) as url:
        origin, token = url.split("/?")
        [session, *_] = json.load(urllib.request.urlopen(f"{origin}/api/sessions?{token}", timeout=60))
        for route in RELEASED["routes"]:
            address = origin + route.format(key=session["key"]) + token
            assert urllib.request.urlopen(address, timeout=60).status == 200, route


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
