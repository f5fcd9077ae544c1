"""What the user typed, among all that Claude Code records in the user's name."""

import re

_INJECTED = re.compile(r"<(?:(?:local-)?command|bash|task|system)-[a-z]+>|Caveat: The messages below")


def text_in_tag(text: str, tag: str) -> str | None:
    """Give what stands between a tag and the last of its closing tags."""
    inner, closing, _ = text.partition(f"<{tag}>")[2].rpartition(f"</{tag}>")
    return inner.strip() if closing else None


def typed_text(text: str) -> str | None:
    """Give a prompt as it was typed. A command such as /clear, which asks nothing, is none."""
    start = text.lstrip()
    if not _INJECTED.match(start):
        return text if start else None
    name, arguments = text_in_tag(text, "command-name"), text_in_tag(text, "command-args")
    # Only the commands that go to the model start with their message.
    if name and start.startswith("<command-message>"):
        return f"{name} {arguments or ''}".rstrip()
    return None


def notified_call(text: str) -> str | None:
    """Give the id of the call whose background task this text reports on."""
    if not text.lstrip().startswith("<task-notification>"):
        return None
    return text_in_tag(text.partition("<result>")[0], "tool-use-id")
