"""Holds one scripted model for each wire protocol.

Each has `ROUTES`, which maps the end of a request's path to the function that encodes a step for it. That
function returns a JSON object or yields server-sent events.
"""

import json

from tests.kit.loopback import serve


def scripted_model(protocol, script):
    """Serves a script on loopback in the protocol of one of this package's modules."""

    def answer(request):
        path = request.path.partition("?")[0]
        for ending, encode in protocol.ROUTES.items():
            if path.endswith(ending):
                offers_tools = bool(json.loads(request.body).get("tools"))
                return _reply(request, encode(script.next_step(request.body, offers_tools)))
        return request.reply("", 404)

    return serve(answer)


def _reply(request, encoded):
    if isinstance(encoded, dict):
        request.reply(json.dumps(encoded), content_type="application/json")
    else:
        request.reply(encoded, content_type="text/event-stream")
