"""The changes to files that a call records."""

from msgspec import structs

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
    if diffs := _diffs(row):
        return [_with_noted_facts(diff) for diff in diffs]
    asked = ToolRequest(row.call)
    if not (path := _changed_path(asked)):
        return []
    if source := asked.argument("source", "oldpath"):
        return [FileDiff(path, [], f"rename from {source}", old_path=source)]
    if words_of(row.call.tool or "")[-2:] == ["delete", "file"]:
        return [FileDiff(path, [], "deleted file", deleted=True)]
    return [FileDiff(path, [])]


def _with_noted_facts(diff: FileDiff) -> FileDiff:
    """Fill in `old_path` and `deleted` for a view that gives only a note."""
    note = diff.note or ""
    if diff.old_path is None and note.startswith("rename from "):
        return structs.replace(diff, old_path=note.removeprefix("rename from "))
    if note in ("deleted file", "delete"):
        return structs.replace(diff, deleted=True)
    return diff


def _diffs(row: Row) -> list[FileDiff]:
    return [file for card in cards_in(row.card) if isinstance(card, DiffCard) for file in card.files]
