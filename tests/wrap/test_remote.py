"""`wrap --url` and `call --url`, against the SDK's own server and authorization server."""

import json
import signal
import subprocess

import anyio
import pytest
from mcp import MCPError

from tests.kit.logs import command, json_lines, toolview
from tests.kit.relay import APPS, ERAS, client, line_of
from tests.kit.remote_server import BROWSER, KEY, remote_shop
from tests.kit.waiting import wait_until

pytestmark = pytest.mark.slow


def stored_bytes(folder):
    return b"".join(file.read_bytes() for file in folder.rglob("*.jsonl"))


async def failure_of(call):
    with pytest.raises(MCPError) as failure:
        await call
    return failure.value.message


@pytest.mark.parametrize("era", ERAS)
def test_a_remote_server_is_recorded_with_cards_and_no_secret(tmp_path, scratch_homes, era):
    async def run(remote):
        words = command(
            "wrap", "--cards", "--url", f"{remote.url}?key=in-the-query", "--header", "Authorization: ${KEY}"
        )
        async with client(words, {"KEY": KEY}, mode=era, extensions=APPS) as shop:
            # Before any list, as from a host that keeps its lists. The shelf travels in a header too.
            assert "龙井" in (await shop.call_tool("stock", {"shelf": "龙井"})).content[0].text
            assert (await shop.list_tools()).tools[0].meta["ui"]["resourceUri"].startswith("ui://toolview/")
            assert len((await shop.call_tool("large", {"size": 3_000_000})).content[0].text) == 3_000_000
            with anyio.CancelScope() as waiting:

                async def give_up(*progress):
                    waiting.cancel()

                await shop.call_tool("steep", progress_callback=give_up)
            await anyio.to_thread.run_sync(wait_until, lambda: "cancelled" in remote.events())

    with remote_shop(tmp_path, "key") as remote:
        anyio.run(run, remote)
    assert [(row["server"], row["tool"], row["state"]) for row in json_lines("show")] == [
        ("remote-shop", "stock", "ok"),
        ("remote-shop", "large", "ok"),
        ("remote-shop", "steep", "stopped"),
    ]
    recorded = stored_bytes(scratch_homes)
    assert (b"in-the-query" in recorded, b"key-of-the-shop" in recorded) == (False, False)


@pytest.mark.parametrize("era", ERAS)
def test_a_failure_names_its_cause_and_the_next_call_works(tmp_path, era):
    async def run(remote):
        words = command("wrap", "--url", remote.url, "--header", f"Authorization: {KEY}")
        async with client(words, mode=era) as shop:
            await shop.list_tools()
            for status, cause in [(401, "answered 401 Unauthorized"), (502, "answered 502 Bad Gateway")]:
                remote.refuse_next(status)
                assert cause in await failure_of(shop.call_tool("stock"))
                await shop.call_tool("stock")

            async def crash(*progress):
                await anyio.to_thread.run_sync(wait_until, lambda: "steep" in remote.events())
                remote.kill()

            assert "was lost before the answer" in await failure_of(
                shop.call_tool("steep", progress_callback=crash)
            )
            assert "Connection refused" in await failure_of(shop.call_tool("stock"))
            remote.start()
            await shop.call_tool("stock")

    with remote_shop(tmp_path, "key") as remote:
        anyio.run(run, remote)
        assert remote.events() == ["stock", "stock", "steep", "stock"]
    assert [row["state"] for row in json_lines("show")] == [
        "error",
        "ok",
        "error",
        "ok",
        "error",
        "error",
        "ok",
    ]


def test_an_expired_session_costs_one_call(tmp_path):
    async def run(remote):
        async with client(command("wrap", "--url", remote.url), mode="legacy") as shop:
            await shop.list_tools()
            remote.refuse_next(404)
            assert "has expired" in await failure_of(shop.call_tool("stock"))
            await shop.call_tool("stock")

    with remote_shop(tmp_path) as remote:
        anyio.run(run, remote)
        assert remote.events() == ["stock"]


@pytest.mark.parametrize("era", ERAS)
def test_a_login_is_made_once_kept_private_and_refreshed(tmp_path, scratch_homes, era):
    async def run(remote):
        async with client(command("wrap", "--url", remote.url), {"BROWSER": BROWSER}, mode=era) as shop:
            await shop.call_tool("stock")
            remote.revoke_access_tokens()
            await shop.call_tool("stock")

    with remote_shop(tmp_path, "oauth") as remote:
        anyio.run(run, remote)
        toolview("call", "stock", "--url", remote.url, BROWSER=BROWSER)
        assert remote.events() == ["login", "stock", "refresh", "stock", "stock"]
    (tokens,) = scratch_homes.rglob("logins/*")
    assert (tokens.stat().st_mode & 0o777, b"access-" in tokens.read_bytes()) == (0o600, True)
    assert b"access-" not in stored_bytes(scratch_homes)


def test_what_is_pending_is_answered_after_the_host_has_closed(tmp_path):
    meta = {
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    }
    sent = b"not JSON\n" + line_of(id=1, method="tools/call", params={"name": "stock", "_meta": meta})
    with remote_shop(tmp_path) as remote:
        done = toolview("wrap", "--url", remote.url, stdin=sent)
    refusal, answer = map(json.loads, done.out.splitlines())
    assert (refusal["error"]["code"], answer["id"], len(answer["result"]["content"])) == (-32700, 1, 2)


def test_a_signal_ends_the_bridge_and_stops_its_call(tmp_path):
    meta = {
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    }
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with (
        remote_shop(tmp_path) as remote,
        subprocess.Popen(command("wrap", "--url", remote.url), **pipes) as relay,
    ):
        relay.stdin.write(line_of(id=1, method="tools/call", params={"name": "steep", "_meta": meta}))
        relay.stdin.flush()
        wait_until(remote.events)
        relay.terminate()
        assert (relay.wait(30), relay.stderr.read()) == (-signal.SIGTERM, b"")
    assert [row["state"] for row in json_lines("show")] == ["stopped"]


def test_call_takes_a_header_a_large_stream_and_a_log(tmp_path):
    log = tmp_path / "calls.jsonl"
    with remote_shop(tmp_path, "key") as remote:
        words = [
            "call",
            "large",
            '{"size": 2000000}',
            "--json",
            "--log",
            log,
            "--url",
            f"{remote.url}?key=secret",
        ]
        done = toolview(*words, "--header", "Authorization: ${KEY}", KEY=KEY)
        refused = toolview(*words, "--header", "Authorization: Bearer wrong", status=2)
        without_a_login = toolview(*words, status=2)
        remote.kill()
        down = toolview(*words, status=2)
        remote.start()
    assert json.loads(done.out)["resultBytes"] == 2_000_000
    assert [(row["tool"], row["resultBytes"]) for row in json_lines("show", log)] == [("large", 2_000_000)]
    assert "answered 401 Unauthorized" in refused.err
    assert "needs a login" in without_a_login.err
    assert "Connection refused" in down.err
    assert "secret" not in refused.err + without_a_login.err + down.err + log.read_text()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--url", "127.0.0.1/mcp"], "--url needs an address"),
        (["--url", "http://127.0.0.1:9/mcp", "--header", "s3cret"], "--header needs a name"),
        (["--url", "http://127.0.0.1:9/mcp", "--header", "A: s3cret\nB: c"], "the header A has a character"),
        (["--url", "http://127.0.0.1:9/mcp", "--header", "A: ${NOT_SET}"], "no variable NOT_SET"),
        (["--header", "A: b", "--", "cat"], "--header is for a server with a --url"),
        ([], "name one server"),
    ],
)
def test_a_bad_option_is_named_without_its_value(words, cause):
    refusal = toolview("wrap", *words, status=2).err
    assert (cause in refusal, "s3cret" in refusal) == (True, False)
