"""The changes to files that a call records."""

from toolview.cards import DiffCard, FileDiff
from toolview.cards.generic import cards_in
from toolview.cards.row import Row
from toolview.core.record_keys import words_of
from toolview.formats import apply_patch
from toolview.logs.index import CallRef
from toolview.sessions.default_registry import default_registry
from toolview.sessions.log import Log
from toolview.shapes.input.request import ToolRequest

_CHANGES = (
    "edit",
    "write",
    "patch",
    "replace",
    "insert",
    "append",
    "create",
    "update",
    "delete",
    "move",
    "rename",
)


def is_an_edit(row: Row) -> bool:
    """Say whether a call set out to change a file. One that only shows a diff did not."""
    call = row.call
    if row.kind != "other":
        # An editor may also view a file, and a shell may apply a patch.
        is_a_patch = row.kind == "execute" and isinstance(row.card, DiffCard)
        return is_a_patch or (row.kind == "edit" and call.args.get("command") != "view")
    asked = ToolRequest(call)
    names_a_file = bool(_diffs(row)) or (
        _changed_path(asked) is not None and asked.tool_says("file", "edit", "block")
    )
    return asked.tool_says(*_CHANGES) and names_a_file and not is_a_dry_run(row)


def may_be_an_edit(log: Log, ref: CallRef) -> bool:
    """Rule out most calls without making their cards."""
    claim = default_registry().find(ref.name, log.index.info.agent)
    kind = claim.kind if claim else "other"
    if kind == "execute":
        return any(apply_patch.START.encode() in record for record in log.records_of(ref))
    return kind == "edit" or (kind == "other" and not set(_CHANGES).isdisjoint(words_of(ref.name or "")))


def is_a_dry_run(row: Row) -> bool:
    return any(row.call.args.get(name) for name in ("dryRun", "dry_run"))


def _changed_path(asked: ToolRequest) -> str | None:
    return asked.argument("destination", "newpath") or asked.path


def edits_of(row: Row) -> list[FileDiff]:
    """Give the files that a call changed. One whose change is not recorded has no hunks."""
    if row.call.state != "ok" or row.looks_failed or not is_an_edit(row):
        return []
    asked = ToolRequest(row.call)
    path, source = _changed_path(asked), asked.argument("source", "oldpath")
    return _diffs(row) or ([FileDiff(path, [], source and f"rename from {source}")] if path else [])


def _diffs(row: Row) -> list[FileDiff]:
    return [file for card in cards_in(row.card) if isinstance(card, DiffCard) for file in card.files]
