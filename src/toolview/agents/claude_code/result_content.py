"""A tool's own content, out of what Claude Code puts around it for the model."""

import re

from toolview.core.model import Content, Resource, Text

_REMINDER_START, _REMINDER_END = "<system-reminder>", "</system-reminder>"
# [Resource from docs at docs://a.md] and then its text
_RESOURCE = re.compile(r"\[Resource from \S{1,200} at (\S{1,4000})\] ")


def is_bare_text(text: str) -> bool:
    """Say whether a text is the tool's own, with nothing around it and nothing stored elsewhere."""
    return not text.startswith(("<", "[Resource", "Error: result")) and _REMINDER_END not in text[-100:]


def unwrapped(item: Content) -> Content:
    if not isinstance(item, Text):
        return item
    text = without_reminders(item.text)
    if resource := _RESOURCE.match(text):
        return Resource(resource[1], text=text[resource.end() :])
    if text.startswith("<tool_use_error>") and text.endswith("</tool_use_error>"):
        return Text(text.removeprefix("<tool_use_error>").removesuffix("</tool_use_error>"))
    return Text(text)


def without_reminders(text: str) -> str:
    """Remove the notes that Claude Code appends for the model. One inside a line is the tool's own output."""
    end = len(text)
    while text[max(0, end - 100) : end].rstrip().endswith(_REMINDER_END):
        start = text.rfind(_REMINDER_START, 0, end)
        if start < 0 or (start > 0 and text[start - 1] != "\n"):
            break
        end = start
    return text if end == len(text) else text[:end].rstrip("\n")
