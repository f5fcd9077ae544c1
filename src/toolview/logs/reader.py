from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

import msgspec

from toolview.core.model import Result
from toolview.logs.index import CallRef, Index, MessageRef
from toolview.logs.lines import Place
from toolview.logs.records import decode

Fetch = Callable[[Place], bytes]


class _Typed(msgspec.Struct):
    type: str = ""


_TYPED = msgspec.json.Decoder(_Typed)


class Reader(ABC):
    """One agent's log format. Methods raise DamagedRecord for a record that they cannot use."""

    agent: ClassVar[str]

    def __init__(self, index: Index, fetch: Fetch) -> None:
        self.index = index
        self.fetch = fetch

    @staticmethod
    @abstractmethod
    def recognises(record: dict[str, Any]) -> bool:
        """Whether only this agent writes such a record."""

    @staticmethod
    def type_of(line: bytes) -> str:
        """For a record that did not decode: one that is not read may use the same names for other things."""
        return decode(_TYPED, line).type

    @abstractmethod
    def read(self, line: bytes, place: Place) -> None:
        """Add one record to the index."""

    @abstractmethod
    def load_arguments(self, call: CallRef) -> str: ...

    @abstractmethod
    def load_result(self, call: CallRef) -> Result | None: ...

    @abstractmethod
    def load_message(self, message: MessageRef) -> str: ...
