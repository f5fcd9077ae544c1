"""Takes the vendors' instructions and this machine's paths out of a recording."""

import hashlib
import re
import sys

from tests.kit.harness import ROOT
from tests.kit.recording.npm import COPIES

REMOVED = "(removed from the recording)"
WORKSPACE = "/srv/tea-shop"
# Matches the tag that opens a text, such as "<environment_context>" or "<permissions instructions>".
OPENING_TAG = re.compile(r"<[\w -]+>")


def emptied(text):
    """Removes an injected text but for the tags around it, by which a reader knows what it was."""
    if tag := OPENING_TAG.match(text):
        return f"{tag[0]}\n{REMOVED}\n</{tag[0][1:]}"
    return REMOVED


def renamed(text, stage):
    """Renames this machine's paths in a text, in every form that an agent writes them."""
    workspace = str(stage.workspace)
    names = {
        _digest(workspace): _digest(WORKSPACE),
        _dashed(workspace): _dashed(WORKSPACE),
        # The leading slash is left out because opencode also writes paths without it.
        str(stage.scratch).lstrip("/"): "srv",
        str(COPIES): "/srv/agents",
        sys.prefix: "/srv/venv",
        str(ROOT): "/srv/toolview",
        stage.url: "http://model.example",
    }
    for old, new in names.items():
        text = text.replace(old, new)
    return text


def _digest(path):
    """Hashes a path, as Gemini CLI does to name a project."""
    return hashlib.sha256(path.encode()).hexdigest()


def _dashed(path):
    """Spells a path as Claude Code does to name a project's folder."""
    return re.sub(r"[^A-Za-z0-9]", "-", path)
