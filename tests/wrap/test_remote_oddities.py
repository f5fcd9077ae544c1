"""`wrap --url` with servers that answer as the SDK's own never does."""

import json
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.kit.logs import command, json_lines
from tests.kit.relay import line_of

pytestmark = pytest.mark.slow


class OddServer(BaseHTTPRequestHandler):
    def log_message(self, *words):
        pass

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.envelope = {"jsonrpc": "2.0", "id": request.get("id")}
        if request["method"] == "initialize":
            self.server.sessions += 1
            self.answer(200, {"result": {}}, **{"Mcp-Session-Id": str(self.server.sessions)})
        else:
            getattr(self, request["params"]["name"])(**request["params"]["arguments"])

    def answer(self, status, members, **headers):
        self.send_response(status)
        for name, value in ({"Content-Type": "application/json"} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(self.envelope | members).encode())

    def stream(self, event):
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write(event.encode() + b"\n\n")

    def echo(self, text, as_stream):
        result = {"result": {"content": [{"type": "text", "text": text + "\ud83d"}]}}
        if as_stream:
            self.stream(f"data: {json.dumps(self.envelope | result)}")
        else:
            self.answer(200, result)

    def refuse(self, status, code):
        self.answer(status, {"error": {"code": code, "message": "session_name is required"}})

    def redirect(self):
        self.answer(307, {}, Location="http://127.0.0.1:1/key-in-the-path/mcp")

    def die(self):
        self.server.shutdown()
        self.server.server_close()
        self.stream("id: 1\nretry: 1\ndata:")

    def hang(self):
        self.server.is_called.set()
        self.rfile.read(1)


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), OddServer) as odd:
        odd.sessions, odd.is_called = 0, threading.Event()
        threading.Thread(target=odd.serve_forever, daemon=True).start()
        yield odd
        odd.shutdown()


@pytest.fixture
def relay(server):
    words = command("wrap", "--url", f"http://127.0.0.1:{server.server_port}/mcp")
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(line_of(id=0, method="initialize", params={}))
        process.stdout.readline()
        yield process
        process.kill()


def send(relay, tool, **arguments):
    request = {
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": {"name": tool, "arguments": arguments},
    }
    relay.stdin.write(json.dumps(request).encode() + b"\n")


def answer_to(relay, tool, **arguments):
    send(relay, tool, **arguments)
    return json.loads(relay.stdout.readline())


@pytest.mark.parametrize("as_stream", [False, True])
def test_half_an_emoji_costs_only_itself(relay, as_stream):
    answer = answer_to(relay, "echo", text="cut \ud83d and ", as_stream=as_stream)
    assert answer["result"]["content"][0]["text"] == "cut \ufffd and \ufffd"


@pytest.mark.parametrize(("status", "code"), [(400, -32602), (404, -32601)])
def test_an_ordinary_error_keeps_its_words_and_its_session(server, relay, status, code):
    for _ in range(2):
        error = answer_to(relay, "refuse", status=status, code=code)["error"]
        assert error == {"code": code, "message": "session_name is required"}
    assert server.sessions == 1


def test_a_redirect_is_named_without_its_path(relay):
    assert answer_to(relay, "redirect")["error"]["message"].endswith(
        "to http://127.0.0.1:1. Use that address."
    )


def test_a_stream_that_cannot_be_resumed_may_have_done_its_work(relay):
    assert "may have been carried out" in answer_to(relay, "die")["error"]["message"]


def test_the_relay_ends_with_its_host_although_a_call_hangs(server, relay):
    send(relay, "hang")
    assert server.is_called.wait(30)
    relay.stdin.close()
    relay.stdout.close()
    assert relay.wait(30) == 0
    assert [row["state"] for row in json_lines("show")] == ["stopped"]
