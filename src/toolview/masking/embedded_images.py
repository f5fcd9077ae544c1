"""Images inside a result's data, such as an agent's second copy of a screenshot. Their bytes are no text."""

from string import ascii_letters, digits
from typing import Any

# How a PNG, a JPEG, a GIF and a WebP start in base64.
_SIGNATURES = ("iVBORw0KGg", "/9j/", "R0lGOD", "UklGR")
_BASE64 = f"{ascii_letters}{digits}+/=".encode()
_SHORTEST_IMAGE = 1000
"""A token may start as an image does by chance, but it is not this long."""
_MOST_LEVELS = 20
"""Data may nest deeper than Python can recurse. An image below this level is read as any text is."""


def is_an_image(value: object) -> bool:
    if not isinstance(value, str) or len(value) < _SHORTEST_IMAGE or not value.startswith(_SIGNATURES):
        return False
    return value.isascii() and not value.encode().translate(None, delete=_BASE64)


def without_images(value: Any, levels: int = _MOST_LEVELS) -> Any:
    """Give a JSON value with an empty string in the place of each image."""
    if not levels:
        return value
    if isinstance(value, dict):
        return {key: without_images(member, levels - 1) for key, member in value.items()}
    if isinstance(value, list):
        return [without_images(item, levels - 1) for item in value]
    return "" if is_an_image(value) else value
