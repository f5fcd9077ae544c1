"""What each tool was offered, called, failed and took."""

from msgspec import Struct

from toolview.logs.index import Index


class Usage(Struct, rename="camel"):
    """`offered` is None where the log does not tell. `duration_ms` sums the known durations."""

    name: str | None
    server: str | None
    tool: str | None
    offered: bool | None
    called: int = 0
    failed: int = 0
    duration_ms: int | None = None


def usage_by_tool(index: Index) -> list[Usage]:
    """Total each tool's own calls in a session, grouped by server, with the longest total time first."""
    tools: dict[str | None, Usage] = {
        name: Usage(name, *label, True) for name, label in index.offered.items()
    }
    durations = own_times(index)
    for call in index.calls():
        if call.inherited:
            continue
        usage = tools.get(call.name)
        if usage is None:
            # A sub-call's tool was offered inside the script, where no catalog lists it.
            offered = False if index.lists_all_tools and call.parent is None else None
            usage = tools[call.name] = Usage(call.name, *call.label, offered)
        usage.called += 1
        usage.failed += call.failed
        if call.duration_ms is not None:
            usage.duration_ms = (usage.duration_ms or 0) + durations[call.position]
    return sorted(
        tools.values(),
        key=lambda u: (u.server is None, u.server or "", -(u.duration_ms or 0), -u.called, u.tool or ""),
    )


def own_times(index: Index) -> dict[int, int]:
    """Give each call's duration by its position, less that of the calls that it made."""
    own = {call.position: call.duration_ms for call in index.calls() if call.duration_ms is not None}
    for call in index.calls():
        if call.parent_position in own:
            own[call.parent_position] = max(0, own[call.parent_position] - (call.duration_ms or 0))
    return own
