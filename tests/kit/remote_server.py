"""The shop over streamable HTTP, on loopback: open, behind a key, or behind the SDK's authorization server."""

import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import anyio
import uvicorn
from mcp.server.auth.provider import AccessToken, AuthorizationCode, RefreshToken, construct_redirect_uri
from mcp.server.auth.settings import AuthSettings, ClientRegistrationOptions
from mcp.server.mcpserver import Context, MCPServer
from mcp.shared.auth import OAuthToken
from mcp.types import ToolAnnotations
from pydantic import Field
from starlette.responses import PlainTextResponse

KEY = "Bearer key-of-the-shop"
BROWSER = f"{sys.executable} -c 'import sys, urllib.request as web; web.urlopen(sys.argv[1])' %s"
"""A value for $BROWSER that follows a login's redirects, as a user who agrees would."""


class RemoteShop:
    """`notes` is a folder in which it lists what it has done, and which tells it what to refuse."""

    def __init__(self, notes, guard="open"):
        # Bound, so that nothing else takes the port while the server is down, but not listening.
        self._reserved = _bound(0)
        self._port = self._reserved.getsockname()[1]
        self._notes, self._guard = notes, guard
        self.url = f"http://127.0.0.1:{self._port}/mcp"

    def start(self):
        command = [sys.executable, __file__, str(self._port), str(self._notes), self._guard]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, env={"HOME": str(self._notes)})
        assert self._process.stdout.readline() == b"listening\n"

    def kill(self):
        self._process.kill()
        self._process.communicate()

    def events(self):
        file = self._notes / "events"
        return file.read_text().split() if file.exists() else []

    def refuse_next(self, status):
        (self._notes / "refuse").write_text(str(status))

    def revoke_access_tokens(self):
        for token in self._notes.glob("access-*"):
            token.unlink()


@contextmanager
def remote_shop(notes, guard="open"):
    notes.mkdir(exist_ok=True)
    shop = RemoteShop(notes, guard)
    shop.start()
    try:
        yield shop
    finally:
        shop.kill()
        shop._reserved.close()


def _bound(port):
    bound = socket.socket()
    bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    bound.bind(("127.0.0.1", port))
    return bound


def _note(notes, event):
    with (notes / "events").open("a") as events:
        events.write(event + "\n")


class _Logins:
    """Agrees to every login. An access token is good while a file of its name exists."""

    def __init__(self, notes):
        self._notes, self._clients, self._codes = notes, {}, {}

    async def get_client(self, client_id):
        return self._clients.get(client_id)

    async def register_client(self, client):
        self._clients[client.client_id] = client

    async def authorize(self, client, params):
        _note(self._notes, "login")
        code = secrets.token_hex(8)
        given = params.model_dump(exclude={"state", "scopes"})
        self._codes[code] = AuthorizationCode(
            code=code, scopes=[], expires_at=time.time() + 60, client_id=client.client_id, **given
        )
        return construct_redirect_uri(str(params.redirect_uri), code=code, state=params.state)

    async def load_authorization_code(self, client, code):
        return self._codes.pop(code, None)

    async def exchange_authorization_code(self, client, code):
        return self._tokens()

    async def load_refresh_token(self, client, token):
        return RefreshToken(token=token, client_id=client.client_id, scopes=[])

    async def exchange_refresh_token(self, client, token, scopes):
        _note(self._notes, "refresh")
        return self._tokens()

    async def load_access_token(self, token):
        is_good = token.startswith("access-") and (self._notes / token).exists()
        return AccessToken(token=token, client_id="toolview", scopes=[]) if is_good else None

    def _tokens(self):
        token = f"access-{secrets.token_hex(8)}"
        (self._notes / token).touch()
        return OAuthToken(
            access_token=token, refresh_token=f"refresh-{secrets.token_hex(8)}", expires_in=3600
        )


def _server(origin, notes, guard):
    login = {}
    if guard == "oauth":
        settings = AuthSettings(
            issuer_url=origin,
            resource_server_url=f"{origin}/mcp",
            validate_token_resource=False,
            client_registration_options=ClientRegistrationOptions(enabled=True),
        )
        login = {"auth": settings, "auth_server_provider": _Logins(notes)}
    server = MCPServer("remote-shop", log_level="CRITICAL", **login)

    @server.tool(annotations=ToolAnnotations(read_only_hint=True))
    def stock(
        shelf: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Shelf"})] = "top",
    ) -> list[dict]:
        _note(notes, "stock")
        return [{"tea": "sencha", "shelf": shelf}, {"tea": "assam", "shelf": shelf}]

    @server.tool(structured_output=False)
    async def large(size: int, context: Context) -> str:
        # Progress makes the answer a stream in either era.
        await context.report_progress(1, 2)
        return "x" * size

    @server.tool()
    async def steep(context: Context) -> str:
        await context.report_progress(1, 2, "steeping")
        _note(notes, "steep")
        try:
            await anyio.sleep_forever()
        finally:
            _note(notes, "cancelled")

    return server


def _guarded(app, notes, guard):
    async def guarded(scope, receive, send):
        status = None
        if scope.get("method") == "POST" and (notes / "refuse").exists():
            status = int((notes / "refuse").read_text())
            (notes / "refuse").unlink()
        elif (
            guard == "key" and "headers" in scope and (b"authorization", KEY.encode()) not in scope["headers"]
        ):
            status = 401
        await (PlainTextResponse("No.", status) if status else app)(scope, receive, send)

    return guarded


def main(port, notes, guard):
    app = _server(f"http://127.0.0.1:{port}", notes, guard).streamable_http_app()
    listener = _bound(port)
    listener.listen()
    print("listening", flush=True)
    uvicorn.Server(uvicorn.Config(_guarded(app, notes, guard), log_level="critical")).run([listener])


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
