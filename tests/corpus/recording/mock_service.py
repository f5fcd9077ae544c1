"""Answers for a service on loopback, from a table of routes.

A key is a method and a path, such as "GET /issues". It may end in a part of the query or the body that the
request must hold, as in "GET /issues page=2". The first key that fits wins. A value is a `Reply` or its body.
"""

import json
import sys
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote_plus


@dataclass(frozen=True)
class Reply:
    body: Any  # text is sent as it is, and all else as JSON
    status: int = 200
    content_type: str = "text/html; charset=utf-8"
    headers: dict[str, str] = field(default_factory=dict)


def answer(request, routes):
    reply = _find(request, routes)
    if not isinstance(reply, Reply):
        reply = Reply(reply)
    if isinstance(reply.body, str):
        request.reply(reply.body, reply.status, reply.content_type, **reply.headers)
    else:
        request.reply(json.dumps(reply.body), reply.status, "application/json", **reply.headers)


def _find(request, routes):
    path, _, query = request.path.partition("?")
    details = unquote_plus(query) + request.body.decode()
    for key, reply in routes.items():
        method, route, *parts = key.split()
        if (method, route) == (request.command, path) and all(part in details for part in parts):
            return reply
    print(f"  no route for {request.command} {request.path}", file=sys.stderr)
    return Reply({"message": "Not found"}, 404)
