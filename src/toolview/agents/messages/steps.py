"""The one kind of record that every form of message becomes: some words, a call, or a result."""

from typing import Any, Literal

from msgspec import Struct

from toolview.core import exact_json
from toolview.core.model import Role, State


class Step(Struct, omit_defaults=True):
    """`content` is JSON text: a call's arguments, a result's content, or an offered tool's definition.

    For words it is the words. A result with none was not recorded. One with no `id` answers the first call
    that still waits.
    """

    step: Literal["start", "call", "result", "offer", "unread"] | Role
    content: str = ""
    id: str = ""
    name: str | None = None
    server: str | None = None
    parent: str | None = None
    state: State = "ok"
    exit_code: int | None = None
    structured: str = ""


def call_step(call_id: Any, name: str | None, arguments: Any, **more: Any) -> Step:
    text = (
        arguments if isinstance(arguments, str) else exact_json.dumps({} if arguments is None else arguments)
    )
    return Step("call", text, id_text(call_id), name, **more)


def result_step(call_id: Any, content: Any, *, has_failed: bool = False, **more: Any) -> Step:
    more.setdefault("state", "error" if has_failed else "ok")
    return Step("result", exact_json.dumps(content), id_text(call_id), **more)


def id_text(call_id: Any) -> str:
    return "" if call_id is None else str(call_id)


def exit_code_in(value: Any) -> int | None:
    return int(value) if exact_json.is_number(value) else None


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else exact_json.dumps(value)
