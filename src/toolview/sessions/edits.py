"""The changes to files that a call records."""

from toolview.cards import DiffCard, FileDiff, GenericCard
from toolview.cards.row import Row
from toolview.shapes.sample import Sample

_CHANGES = ("edit", "write", "patch", "replace", "insert", "append", "create", "update", "delete")


def is_an_edit(row: Row) -> bool:
    """Say whether a call set out to change a file. One that only shows a diff did not."""
    call = row.call
    if row.kind != "other":
        # An editor may also view a file, and a shell may apply a patch.
        is_a_patch = row.kind == "execute" and isinstance(row.card, DiffCard)
        return is_a_patch or (row.kind == "edit" and call.args.get("command") != "view")
    asked = Sample(call, "")
    is_a_trial = any(call.args.get(name) for name in ("dryRun", "dry_run"))
    names_a_file = bool(_diffs(row)) or (asked.path is not None and asked.tool_says("file", "edit", "block"))
    return asked.tool_says(*_CHANGES) and names_a_file and not is_a_trial


def edits_of(row: Row) -> list[FileDiff]:
    """Give the files that a call changed. One whose change is not recorded has no hunks."""
    if row.call.state != "ok" or row.looks_failed or not is_an_edit(row):
        return []
    path = Sample(row.call, "").path
    return _diffs(row) or ([FileDiff(path, [])] if path else [])


def _diffs(row: Row) -> list[FileDiff]:
    cards = row.card.cards if isinstance(row.card, GenericCard) else [row.card]
    return [file for card in cards if isinstance(card, DiffCard) for file in card.files]
