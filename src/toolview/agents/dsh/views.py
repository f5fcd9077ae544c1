"""Cards for dsh's own tools: from the persisted meta, or from the text where a log has no meta."""

from functools import partial

import msgspec
from msgspec import UNSET

from toolview.agents.common import argument, meta_of, queries, titled, todo_card, todo_title
from toolview.agents.dsh import bash
from toolview.cards import Card, DiffCard, FileDiff, GenericCard, ImageBlock
from toolview.cards.base import Value
from toolview.cards.registry import Registry
from toolview.core.model import Call
from toolview.formats import hunks, read, search, web
from toolview.shapes.generic import generic_card
from toolview.shapes.reading import read_text


class _Change(Value, frozen=True):
    path: str
    old_text: str | None
    new_text: str


class _Changes(Value, frozen=True):
    diffs: list[_Change]


def register(registry: Registry) -> None:
    claim = partial(registry.claim, agent="dsh")
    claim("read", read_view, kind="read", title=argument("file_path"))
    claim("read_image", image_view, kind="read", title=argument("file_path"))
    claim("grep", grep_view, kind="search")
    claim("glob", glob_view, kind="search")
    claim("web_search", web_search_view, kind="search", title=queries)
    claim("web_fetch", web_fetch_view, kind="fetch", title=argument("url"))
    claim("edit", edit_view, kind="edit", title=argument("file_path"))
    claim("write", write_view, kind="edit", title=argument("file_path"))
    claim("bash", bash_view, kind="execute", title=argument("command"))
    claim("run_code", generic_card, kind="execute", title=argument("description"))
    claim("todo_write", lambda c: todo_card(c.args["todos"]), title=lambda c: todo_title(c.args["todos"]))
    for name in ("list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource"):
        claim(name, resources_view, kind="read")


def resources_view(call: Call) -> Card | None:
    heading, _, text = (call.text or "").partition("\n")
    return read_text(call, text) if heading.startswith("MCP server: ") else None


def read_view(call: Call) -> Card | None:
    assert call.result is not None
    text, meta = call.text or "", meta_of(call)
    if len(call.result.content) != 1 or read.open_envelope(text) is None:
        return None
    return read.from_text(text) if meta is UNSET else read.from_meta(meta)


def image_view(call: Call) -> Card | None:
    images = [block for block in generic_card(call).blocks if isinstance(block, ImageBlock)]
    return GenericCard([*images]) if images else None


def grep_view(call: Call) -> Card | None:
    text, meta = call.text or "", meta_of(call)
    card = search.matches_from_text(text) if meta is UNSET else search.from_meta(meta, "matches", text)
    return titled(card, call.string_argument("pattern"))


def glob_view(call: Call) -> Card | None:
    text, meta = call.text or "", meta_of(call)
    if meta is UNSET:
        return titled(search.paths_from_text(text), call.string_argument("pattern"))
    return titled(search.from_meta(meta, "paths", text), call.string_argument("pattern"))


def web_search_view(call: Call) -> Card | None:
    meta = meta_of(call)
    card = web.search_from_text(call.text or "") if meta is UNSET else web.search_from_meta(meta)
    return titled(card, queries(call))


def web_fetch_view(call: Call) -> Card | None:
    text, meta = call.text or "", meta_of(call)
    card = web.fetch_from_text(text) if meta is UNSET else web.fetch_from_meta(meta, text)
    return titled(card, call.string_argument("url"))


def edit_view(call: Call) -> Card | None:
    files: dict[str, FileDiff] = {}
    for change in msgspec.convert(meta_of(call), _Changes).diffs:
        # A hunk's lines are joined with newlines, so an empty text is no line at all.
        old, new = (text.split("\n") if text else [] for text in (change.old_text, change.new_text))
        files.setdefault(change.path, FileDiff(change.path, [])).hunks.append(hunks.between(old, new))
    return DiffCard.of(list(files.values())) if files else None


def write_view(call: Call) -> Card | None:
    if meta_of(call) is not UNSET and (changed := edit_view(call)):
        return changed
    envelope, content = read.open_envelope(call.text or ""), call.string_argument("content")
    if envelope is None or envelope[1] != "Created file" or content is None:
        return None
    return DiffCard.of([FileDiff(envelope[0], hunks.added_file(content))])


def bash_view(call: Call) -> Card | None:
    command = call.string_argument("command")
    if command is None:
        return None
    return titled(bash.from_text(command, call.text or ""), call.string_argument("description"))
