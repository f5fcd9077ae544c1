"""Notes on how a card was chosen, kept only while someone asks for them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_notes: ContextVar[list[str] | None] = ContextVar("notes", default=None)


@contextmanager
def collecting() -> Iterator[list[str]]:
    notes: list[str] = []
    token = _notes.set(notes)
    try:
        yield notes
    finally:
        _notes.reset(token)


def note(sentence: str, by: Callable[..., object] | None = None) -> None:
    """Note a sentence, in which `{by}` stands for the name of a view or a shape."""
    notes = _notes.get()
    if notes is None:
        return
    if by:
        sentence = sentence.replace("{by}", f"{by.__module__}.{getattr(by, '__name__', by)}", 1)
    if sentence not in notes:
        notes.append(sentence)


def is_on() -> bool:
    return _notes.get() is not None
