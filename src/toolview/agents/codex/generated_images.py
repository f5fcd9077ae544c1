"""The result of an image generation, which is bare base64 with no media type."""

from toolview.agents.codex.records import Item
from toolview.core.model import Media, Result
from toolview.logs.records import string, value_of

# How each format's signature starts in base64.
_MEDIA_TYPES = {"iVBORw0KGg": "image/png", "/9j/": "image/jpeg", "UklGR": "image/webp"}


def result_of(item: Item) -> Result:
    data = string(value_of(item.result)) or ""
    for start, media_type in _MEDIA_TYPES.items():
        if data.startswith(start):
            return Result((Media(media_type, data, name=string(item.saved_path)),))
    return Result(is_recorded=False)
