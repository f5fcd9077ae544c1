"""Which JSON-RPC request an id names."""

from typing import TypeVar

T = TypeVar("T")


def pop_request(waiting: dict[object, T], request_id: object) -> T | None:
    """Take a request out of those that wait. As the official clients do, it takes "1" for 1."""
    if not isinstance(request_id, str | int | float):
        return None
    if request_id in waiting:
        return waiting.pop(request_id)
    for key in list(waiting):
        if str(key) == str(request_id):
            return waiting.pop(key)
    return None
