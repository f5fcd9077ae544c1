"""What a model is told of a tool."""

from functools import cached_property
from typing import Any

from msgspec import Raw

from toolview.core import exact_json
from toolview.logs.mcp_content import parameters_in
from toolview.logs.records import members, string, value_of


class Definition:
    """Either part may be undecoded JSON, since a log can repeat its catalog with each request."""

    def __init__(self, description: object, schema: object) -> None:
        self._description, self._schema = description, schema

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        return parameters_in(_decoded(self._schema))

    def as_sent(self, name: str) -> str:
        """Give it about as a request has it."""
        description = string(_decoded(self._description)) or ""
        return f"{name}\n{description}\n{exact_json.dumps(members(_decoded(self._schema)))}"


def _decoded(value: object) -> Any:
    return value_of(value) if isinstance(value, Raw) else value
