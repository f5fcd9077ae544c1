"""`toolview hosts`."""

import json
import os
import shutil
import sys
from contextlib import AsyncExitStack
from pathlib import Path

import anyio
import pytest

from tests.kit.harness import PROBE_SERVER
from tests.kit.logs import json_lines, toolview
from tests.kit.relay import APPS, FILESYSTEM, SHOP, client
from tests.kit.remote_server import BROWSER, KEY, remote_shop
from toolview.hosts import jsonc
from toolview.hosts.changes import plan_wrap
from toolview.hosts.known_hosts import Place

SERVERS = {
    "git": {"command": "uvx", "args": ["mcp-server-git", "${workspaceFolder}"], "env": {"NOTE": "in-env"}},
    "bare": {"type": "stdio", "command": "/opt/tea shop/serve", "timeout": 5},
    "empty": {"args": [], "command": "serve"},
    "docs": {
        "type": "streamable-http",
        "url": "https://docs.example/mcp?k=in-query",
        "headers": {"X-Team": "in-header"},
    },
    "open": {"url": "https://open.example/mcp", "headers": {}},
}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / "shop/.git").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "shop")
    return tmp_path / "shop"


def settings_at(path, servers=SERVERS, section="mcpServers"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"preferences": {"zoom": 1}, section: servers}, indent=2))
    return path


def servers_in(path):
    settings = jsonc.loads(path.read_text())
    return settings.get("mcpServers") or settings["servers"]


@pytest.fixture
def cursor(scratch_homes):
    return settings_at(scratch_homes / ".cursor/mcp.json")


@pytest.mark.slow
def test_six_servers_are_wrapped_run_as_one_session_and_unwrapped(tmp_path):
    python, time_server = json.dumps(sys.executable), str(Path(sys.executable).with_name("mcp-server-time"))
    (tmp_path / "modules").mkdir()
    (tmp_path / "modules/platformdirs.py").write_text(
        "raise SystemExit('This module is for the server alone.')"
    )
    calls = [
        ("shop", "stock", {}),
        ("keyed", "stock", {}),
        ("files", "list_allowed_directories", {}),
        ("login", "stock", {"shelf": "low"}),
        ("probe", "echo", {"text": "龙井"}),
        ("shop", "stock", {"shelf": "low"}),
    ]

    async def run_host(servers):
        async with AsyncExitStack() as stack:
            clients = {}
            for name, entry in servers.items():
                env = entry.get("env", {}) | {"BROWSER": BROWSER}
                clients[name] = await stack.enter_async_context(
                    client([entry["command"], *entry["args"]], env, extensions=APPS)
                )
                assert "toolview_draw" in [tool.name for tool in (await clients[name].list_tools()).tools]
            for name, tool, arguments in calls:
                await clients[name].call_tool(tool, arguments)

    with remote_shop(tmp_path / "keyed", "key") as keyed, remote_shop(tmp_path / "login", "oauth") as login:
        original = f"""// The shop's servers.
{{
\t"servers": {{
\t\t"shop": {{"type": "stdio", "command": {python}, "args": [{json.dumps(SHOP[1])}]}}, // our own
\t\t"files": {{
\t\t\t"command": {json.dumps(FILESYSTEM)},
\t\t\t"args": [
\t\t\t\t/* the one folder */ {json.dumps(str(tmp_path))},
\t\t\t],
\t\t}},
\t\t"probe": {{"command": {python}, "args": ["{PROBE_SERVER}"], "env": {{"PYTHONPATH": "{tmp_path}/modules"}}}},
\t\t"time": {{"command": "{time_server}", "env": {{"TZ": "UTC"}}}},
\t\t"keyed": {{"type": "http", "url": "{keyed.url}", "headers": {{
\t\t\t"Authorization": "{KEY}" // renew in March
\t\t}}}},
\t\t"login": {{"type": "http", "url": "{login.url}"}},
\t}},
}}
""".replace("\n", "\r\n").encode()
        file = tmp_path / "mcp.json"
        file.write_bytes(original)
        toolview("hosts", "wrap", "--file", file, "--remote", "--yes")
        assert all(
            note in file.read_text() for note in ("// our own", "/* the one folder */", "// renew in March")
        )
        anyio.run(run_host, servers_in(file))

    assert len(json_lines("list")) == 1
    assert [(row["server"], row["tool"], row["state"]) for row in json_lines("show")] == [
        (server, tool, "ok") for server, tool, _ in calls
    ]
    assert {tool["called"] for tool in json_lines("tools") if tool["server"] == "time"} == {0}
    toolview("hosts", "unwrap", "--file", file, "--yes")
    assert file.read_bytes() == original


@pytest.mark.skipif(sys.platform != "linux", reason="these are the paths on Linux")
def test_it_finds_each_hosts_files_and_changes_only_those_of_a_named_host(scratch_homes, project, cursor):
    one = {"git": SERVERS["git"]}
    settings_at(scratch_homes / ".config/Claude/claude_desktop_config.json", one)
    settings_at(scratch_homes / ".config/Code/User/profiles/1f/mcp.json", one, "servers")
    settings_at(project / ".vscode/mcp.json", one, "servers")
    printed = toolview("hosts", "wrap", "vscode", "--yes").out
    assert (printed.count("Warning: others may share"), "restart VS Code." in printed) == (1, True)
    assert "unwrap` before you uninstall" in printed
    assert [
        (row["host"], row["scope"], row["wrapped"]) for row in json_lines("hosts") if row["name"] == "git"
    ] == [
        ("claude-desktop", "user", False),
        ("cursor", "user", False),
        ("vscode", "user", True),
        ("vscode", "project", True),
    ]


def test_an_entry_gets_the_whole_path_and_keeps_the_rest(cursor):
    cursor.chmod(0o640)
    original = cursor.read_bytes()
    assert "docs: left as it is, since it is remote" in toolview("hosts", "wrap", "--yes").out
    git = servers_in(cursor)["git"]
    assert git == SERVERS["git"] | {
        "command": shutil.which("toolview", path=Path(sys.executable).parent),
        "args": ["wrap", "--cards", "--name", "git", "--", "uvx", "mcp-server-git", "${workspaceFolder}"],
    }
    assert (servers_in(cursor)["docs"], cursor.stat().st_mode & 0o777) == (SERVERS["docs"], 0o640)
    once = cursor.read_bytes()
    assert "nothing to change" in toolview("hosts", "wrap", "--yes").out
    (backup,) = Path.home().rglob("backups/*/*")
    assert (cursor.read_bytes(), backup.read_bytes(), backup.stat().st_mode & 0o777) == (
        once,
        original,
        0o600,
    )

    toolview("hosts", "wrap", "--yes", "--remote")
    assert "in-" not in " ".join(servers_in(cursor)["docs"]["args"])
    toolview("hosts", "unwrap", "--yes")
    assert cursor.read_bytes() == original


def test_each_entry_comes_back_after_the_host_has_rewritten_the_file(cursor):
    toolview("hosts", "wrap", "--yes", "--remote")
    servers = servers_in(cursor)
    servers["docs"]["disabled"] = True
    servers["git"]["args"].append("--verbose")
    cursor.write_text(
        json.dumps({"mcpServers": servers | {"new": {"command": "new"}}, "theme": "dark"}, sort_keys=True)
    )
    toolview("hosts", "unwrap", "--yes")
    edited = {
        "docs": SERVERS["docs"] | {"disabled": True},
        "git": SERVERS["git"] | {"args": [*SERVERS["git"]["args"], "--verbose"]},
        "new": {"command": "new"},
    }
    assert json.loads(cursor.read_text()) == {"mcpServers": SERVERS | edited, "theme": "dark"}


def test_unwrapping_needs_no_backup_and_takes_what_was_wrapped_by_hand(cursor):
    by_hand = {"command": "toolview", "args": ["wrap", "--name=mine", "--log", "a.jsonl", "uvx", "--", "x"]}
    settings_at(cursor, {"mine": by_hand, "docs": SERVERS["docs"]})
    toolview("hosts", "wrap", "--yes", "--remote")
    assert servers_in(cursor)["mine"] == by_hand
    shutil.rmtree(next(Path.home().rglob("backups")))
    toolview("hosts", "unwrap", "--yes")
    assert servers_in(cursor) == {
        "mine": {"command": "uvx", "args": ["--", "x"]},
        "docs": SERVERS["docs"] | {"type": "http"},
    }


@pytest.mark.parametrize(("answer", "status"), [(b"y\n", 0), (b"n\n", 1), (b"", 1)])
def test_it_asks_first_and_shows_no_secret(cursor, answer, status):
    words = [
        "--api-key",
        "in-0ption-77aa",
        "-e",
        "SHOP=in-docker",
        "--header",
        "X-A: in-bridge",
        "redis://u:in-url@db/0",
    ]
    original = settings_at(cursor, SERVERS | {"keys": {"command": "run", "args": words}}).read_bytes()
    printed = toolview("hosts", "wrap", "--remote", stdin=answer, status=status).out
    assert "wrap --cards --name git -- uvx mcp-server-git" in printed
    assert "in-" not in printed + toolview("hosts").out + toolview("hosts", "--json").out
    assert (cursor.read_bytes() == original) == bool(status)


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ({"type": "sse", "url": "https://tea.example/events"}, "older SSE transport"),
        ({"url": "unix:///run/tea.sock"}, "not HTTP"),
        ({"url": "https://tea.example/mcp", "auth": {"CLIENT_ID": "a"}}, "OAuth settings"),
        ({"command": "npx -y tea"}, "holds its arguments"),
        ({"command": "tea", "args": "--port 1"}, "no command with a list"),
    ],
)
def test_what_wrapping_would_break_is_left_with_its_reason(cursor, entry, reason):
    original = settings_at(cursor, {"odd": entry}).read_bytes()
    assert reason in toolview("hosts", "wrap", "--remote", "--yes").out
    assert cursor.read_bytes() == original


def test_a_broken_file_is_named_and_stops_no_other(project, cursor):
    broken = settings_at(project / ".cursor/mcp.json")
    broken.write_text('{\n"mcpServers": {\n"a": {"command": "b"}\n"c": 1}}')
    assert f"{broken}, line 4: " in toolview("hosts", "wrap", "--yes", status=2).err
    assert ("wrap" in broken.read_text(), "wrap" in cursor.read_text()) == (False, True)


def test_a_link_stays_a_link(tmp_path, cursor):
    cursor.rename(tmp_path / "dotfile.json")
    cursor.symlink_to(tmp_path / "dotfile.json")
    toolview("hosts", "wrap", "--yes")
    assert (os.path.islink(cursor), "wrap" in (tmp_path / "dotfile.json").read_text()) == (True, True)


def test_a_file_that_changes_while_the_user_decides_is_left(cursor):
    change = plan_wrap(Place(cursor, None, False), with_remote=False)
    cursor.write_text("{}")
    with pytest.raises(Exception, match="has changed meanwhile"):
        change.apply()
    assert cursor.read_text() == "{}"


def test_an_agent_needs_no_wrapping_and_a_stranger_is_refused(cursor):
    original = cursor.read_bytes()
    assert "claude-code needs no wrapping" in toolview("hosts", "wrap", "claude-code", "--yes").out
    assert "the hosts are claude-desktop, cursor, vscode" in toolview("hosts", "wrap", "zed", status=2).err
    assert cursor.read_bytes() == original


@pytest.mark.parametrize(
    "words",
    [["--header=X-Api: in-a"], ["--headers", "X-Api", "in-a"], ["postgresql://me:p@ss/in-a@db.example/tea"]],
)
def test_no_form_of_a_secret_is_listed(cursor, words):
    settings_at(cursor, {"keys": {"command": "run", "args": words}})
    assert "in-a" not in toolview("hosts").out


def test_a_key_in_a_path_stays_out_of_the_command_line(cursor):
    settings_at(cursor, {"zap": {"url": f"https://zap.example/s/{'k3' * 20}/mcp"}})
    toolview("hosts", "wrap", "--yes", "--remote")
    assert "k3" not in " ".join(servers_in(cursor)["zap"]["args"])


def test_an_address_that_was_edited_keeps_its_key_and_type(cursor):
    settings_at(cursor, {"docs": {"type": "streamable-http", "serverUrl": "https://old.example/mcp"}})
    toolview("hosts", "wrap", "--yes", "--remote")
    cursor.write_text(cursor.read_text().replace("old.example", "new.example"))
    toolview("hosts", "unwrap", "--yes")
    assert servers_in(cursor) == {"docs": {"type": "streamable-http", "serverUrl": "https://new.example/mcp"}}


def test_a_toolview_that_has_moved_is_noticed_and_replaced(cursor):
    moved = {"command": "/gone/bin/toolview", "args": ["wrap", "--log", "a.jsonl", "--", "tea"]}
    launched = {"command": "uvx", "args": ["toolview", "wrap", "--", "tea"]}
    settings_at(cursor, {"moved": moved, "launched": launched})
    assert "toolview has moved" in toolview("hosts").out
    toolview("hosts", "wrap", "--yes")
    servers = servers_in(cursor)
    assert (Path(servers["moved"]["command"]).exists(), servers["moved"]["args"]) == (True, moved["args"])
    assert servers["launched"] == launched
    assert "All are wrapped." in toolview("hosts").out


def test_a_read_only_file_is_left(cursor):
    original = cursor.read_bytes()
    cursor.chmod(0o444)
    assert "is read-only" in toolview("hosts", "wrap", "--yes", status=2).err
    assert cursor.read_bytes() == original


def test_it_warns_of_a_folder_that_the_servers_may_not_know(tmp_path, cursor):
    assert "TOOLVIEW_HOME is set" in toolview("hosts", "wrap", "--yes", TOOLVIEW_HOME=str(tmp_path)).out
