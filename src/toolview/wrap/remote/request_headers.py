"""The headers that MCP asks for over HTTP. A host that speaks stdio sends none of them."""

from typing import Any

from mcp.shared import inbound

from toolview.logs.records import items, members, string

_VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
_NAMED_BY = dict(inbound.NAME_BEARING_METHODS) | dict.fromkeys(
    ["tasks/get", "tasks/update", "tasks/cancel"], "taskId"
)

Json = dict[str, Any]


def stated_version(params: Json) -> str | None:
    """Give the protocol's version, which since 2026-07-28 each request states."""
    return string(members(params.get("_meta")).get(_VERSION_KEY))


class RequestHeaders:
    def __init__(self) -> None:
        self._agreed_version: str | None = None
        self._schemas: dict[str, Any] = {}

    def learn(self, method: str, result: Json) -> None:
        if method == "initialize":
            self._agreed_version = string(result.get("protocolVersion"))
        elif method == "tools/list":
            for tool in map(members, items(result.get("tools"))):
                self._schemas[str(tool.get("name"))] = tool.get("inputSchema")

    def lacks_a_schema(self, method: str, params: Json) -> bool:
        """Say whether a call may need headers that only its tool's schema names."""
        is_known = str(params.get("name")) in self._schemas
        return method == "tools/call" and stated_version(params) is not None and not is_known

    def of(self, method: str | None, params: Json) -> dict[str, str]:
        version = stated_version(params)
        if method is None or version is None:
            has_agreed = self._agreed_version and method != "initialize"
            return {inbound.MCP_PROTOCOL_VERSION_HEADER: str(self._agreed_version)} if has_agreed else {}
        headers = {inbound.MCP_PROTOCOL_VERSION_HEADER: version, inbound.MCP_METHOD_HEADER: method}
        if name := string(params.get(_NAMED_BY.get(method, ""))):
            headers[inbound.MCP_NAME_HEADER] = inbound.encode_header_value(name)
        if name and method == "tools/call":
            mirrored = inbound.x_mcp_header_map(self._schemas.get(name))
            headers |= inbound.mcp_param_headers(mirrored, members(params.get("arguments")))
        return headers
