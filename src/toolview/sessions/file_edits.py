"""The changes to files that a call records."""

from toolview.cards import DiffCard, FileDiff
from toolview.cards.generic import cards_in
from toolview.cards.row import Row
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
