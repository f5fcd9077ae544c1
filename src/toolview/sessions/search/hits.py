"""What a search across sessions finds."""

from typing import Any

from msgspec import Struct

from toolview.cards.row import Row
from toolview.core import exact_json
from toolview.core.model import Role, SessionInfo
from toolview.core.text import encodable
from toolview.logs.location import Location


class _Found(Struct, frozen=True):
    session: SessionInfo
    location: Location
    position: int
    line: str | None

    @property
    def path(self) -> str:
        return encodable(str(self.location.path))

    def _place_in_json(self) -> dict[str, object]:
        about: dict[str, Any] = {key: getattr(self.session, key) for key in ("agent", "id", "title", "cwd")}
        return {"session": about | {"path": self.path}, "line": self.line}


class Hit(_Found, frozen=True):
    """A call that was found, and the `line` of it that matches."""

    row: Row

    def to_json(self) -> str:
        """Give the line that `toolview find --json` prints."""
        return exact_json.dumps(self.row.json_fields() | self._place_in_json())

    def _repr_html_(self) -> str:
        return self.row._repr_html_()


class MessageHit(_Found, frozen=True):
    """A prompt or an answer that was found."""

    role: Role

    def to_json(self) -> str:
        return exact_json.dumps({"role": self.role} | self._place_in_json())
