"""Encodes server-sent events."""

import json


def plain(data):
    """Encodes an event that has no name."""
    return f"data: {json.dumps(data)}\n\n".encode()


def named(kind, **data):
    """Encodes an event whose name is repeated in its data as `type`."""
    return f"event: {kind}\n".encode() + plain({"type": kind, **data})
