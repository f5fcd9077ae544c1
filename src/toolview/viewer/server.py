"""Serving the viewer on loopback."""

import secrets
import socket
from collections.abc import Callable

import uvicorn

from toolview.core.errors import ToolviewError
from toolview.viewer.library import Library
from toolview.viewer.routes import Sharing, Viewer


def serve(library: Library, sharing: Sharing, port: int, on_ready: Callable[[str], object]) -> None:
    """Serve the viewer until it is interrupted. `on_ready` gets the URL."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise ToolviewError(f"cannot listen on port {port}: {error.strerror}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    viewer, token = Viewer(library, sharing), secrets.token_urlsafe(24)

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            viewer.closing = True
            await super().shutdown(sockets)

    config = uvicorn.Config(viewer.app(token), lifespan="off", ws="none", log_level="error", access_log=False)
    on_ready(f"http://127.0.0.1:{listener.getsockname()[1]}/?token={token}")
    Server(config).run([listener])
