"""Cards for dsh's own tools: from the persisted meta, or from the text where a log has no meta."""

import msgspec
from msgspec import UNSET

from toolview.agents.dsh import editor_views, shell_output
from toolview.agents.dsh.truncation import DIALECT
from toolview.agents.shared_views import (
    argument,
    document,
    new_file,
    patch_view,
    patched_paths,
    path_argument,
    report_of,
    resource_claim,
    todo_claim,
)
from toolview.cards import Card, DiffCard, FileDiff, GenericCard, ImageBlock
from toolview.cards.base import Value, with_title
from toolview.cards.registry import Claim
from toolview.core.model import Call
from toolview.formats import hunks, read_output, search_output, web_output
from toolview.shapes.result import as_document, as_written


class _Change(Value, frozen=True):
    path: str
    old_text: str | None
    new_text: str


class _Changes(Value, frozen=True):
    diffs: list[_Change]


def read_view(call: Call) -> Card | None:
    assert call.result is not None
    text, meta = call.text or "", call.meta
    if len(call.result.content) != 1 or read_output.open_envelope(text) is None:
        return None
    return read_output.from_text(text) if meta is UNSET else read_output.from_meta(meta)


def image_view(call: Call) -> Card | None:
    card = as_written(call, DIALECT)
    blocks = card.blocks if isinstance(card, GenericCard) else []
    images = [block for block in blocks if isinstance(block, ImageBlock)]
    return GenericCard([*images]) if images else None


def grep_view(call: Call) -> Card | None:
    text, meta = call.text or "", call.meta
    if meta is UNSET:
        card = search_output.matches_from_text(text)
    else:
        card = search_output.from_meta(meta, "matches", text)
    return with_title(card, call.string_argument("pattern"))


def glob_view(call: Call) -> Card | None:
    text, meta = call.text or "", call.meta
    if meta is UNSET:
        return with_title(search_output.paths_from_text(text), call.string_argument("pattern"))
    return with_title(search_output.from_meta(meta, "paths", text), call.string_argument("pattern"))


def web_search_view(call: Call) -> Card | None:
    meta = call.meta
    card = (
        web_output.search_from_text(call.text or "") if meta is UNSET else web_output.search_from_meta(meta)
    )
    return with_title(card, web_output.queries(call))


def web_fetch_view(call: Call) -> Card | None:
    text, meta = call.text or "", call.meta
    card = web_output.fetch_from_text(text) if meta is UNSET else web_output.fetch_from_meta(meta, text)
    return with_title(card, call.string_argument("url"))


def edit_view(call: Call) -> Card | None:
    files: dict[str, FileDiff] = {}
    for change in msgspec.convert(call.meta, _Changes).diffs:
        # A hunk's lines are joined with newlines, so an empty text is no line at all.
        old, new = (text.split("\n") if text else [] for text in (change.old_text, change.new_text))
        files.setdefault(change.path, FileDiff(change.path, [])).hunks.append(hunks.between(old, new))
    return DiffCard.of(list(files.values())) if files else None


def write_view(call: Call) -> Card | None:
    if call.meta is not UNSET and (changed := edit_view(call)):
        return changed
    envelope, content = read_output.open_envelope(call.text or ""), call.string_argument("content")
    if envelope is None or envelope[1] != "Created file" or content is None:
        return None
    return new_file(envelope[0], content)


def bash_view(call: Call) -> Card | None:
    command = call.string_argument("command")
    if command is None:
        return None
    # Only the persistent shell takes no description.
    description = call.string_argument("description")
    return with_title(
        shell_output.from_text(command, call.text or "", is_persistent=description is None), description
    )


def report_view(call: Call) -> Card:
    report = report_of(call)
    return document(call, report) if report else as_document(call, DIALECT)


_FILE_PATH = path_argument("file_path")

VIEWS = {
    "read": Claim(read_view, "read", _FILE_PATH),
    "read_image": Claim(image_view, "read", _FILE_PATH),
    "grep": Claim(grep_view, "search"),
    "glob": Claim(glob_view, "search"),
    "web_search": Claim(web_search_view, "search", web_output.queries),
    "web_fetch": Claim(web_fetch_view, "fetch", argument("url")),
    "edit": Claim(edit_view, "edit", _FILE_PATH),
    "write": Claim(write_view, "edit", _FILE_PATH),
    **dict.fromkeys(shell_output.SHELLS, Claim(bash_view, "execute", argument("command"))),
    "apply_patch": Claim(patch_view, "edit", patched_paths(patch_view)),
    "str_replace_editor": Claim(editor_views.view, "edit", editor_views.title),
    **dict.fromkeys(("subagent", "subagent_fork"), Claim(report_view, title=argument("description"))),
    "run_code": Claim(None, "execute", argument("description")),
    "todo_write": todo_claim(lambda call: call.args["todos"]),
    **dict.fromkeys(("list_mcp_resources", "list_mcp_resource_templates"), Claim(None, "read")),
    "read_mcp_resource": resource_claim(DIALECT),
}
