"""File reads. Lines get numbers only where the arguments show that the text starts at line 1."""

import re
from urllib.parse import unquote

from toolview.cards import Block, Card, CodeBlock, Cut, GenericCard, Line, NoticeBlock, ReadCard
from toolview.core import exact
from toolview.core.model import Call, Resource, Text
from toolview.core.text import split_lines
from toolview.formats.languages import language_of
from toolview.shapes.generic import GAP
from toolview.shapes.sample import Sample

_READS_A_FILE = re.compile(r"(?:\w+_)?(?:read|cat)(?:_text)?_file(?:_contents?)?|read|cat")
_MOVES_NO_WINDOW = {"encoding", "head"}
_ALREADY_NUMBERED = re.compile(r" *1[\t→|:].*\n *2[\t→|:]")
_FETCHED = re.compile(r"successfully downloaded", re.IGNORECASE)
_WINDOW_KEY = re.compile(r"offset|limit|line|start|end$|head|tail|range|length", re.IGNORECASE)
_REFUSALS = ("Error", "The answer is too long")


def reads_a_file(sample: Sample) -> bool:
    return sample.path is not None and _READS_A_FILE.fullmatch(sample.tool) is not None


def one_file(sample: Sample) -> Card | None:
    path, text = sample.path, sample.text
    if path is None or not reads_a_file(sample) or (text.startswith(_REFUSALS) and len(sample.lines) == 1):
        return None
    if wraps_its_content(sample):
        return None
    options = {key: value for key, value in sample.call.args.items() if value is not None and value != path}
    if options.keys() - _MOVES_NO_WINDOW or _ALREADY_NUMBERED.match(text):
        cuts = [Cut("tool", len(sample.lines), unit="lines")] if "tail" in options else []
        return GenericCard([CodeBlock(text, language_of(path), path)], cuts=cuts)
    head = exact.as_count(options.get("head"))
    if not head:
        return whole_file(path, text)
    cuts = [Cut("tool", len(sample.lines), unit="lines")] if len(sample.lines) >= head - 1 else []
    return ReadCard(path, 1, _numbered(sample.lines), None, language_of(path), cuts=cuts)


def wraps_its_content(sample: Sample) -> bool:
    """Some servers answer with JSON about the file. Its lines are not the file's."""
    is_json_file = language_of(sample.path or "") == "json"
    value = None if is_json_file or not sample.text.startswith("{") else sample.value
    return isinstance(value, dict) and any(
        isinstance(value.get(key), str) for key in ("content", "result", "error")
    )


def whole_file(path: str, text: str) -> ReadCard:
    lines = split_lines(text)
    return ReadCard(path, 1, _numbered(lines), len(lines), language_of(path))


def _numbered(lines: list[str]) -> list[Line]:
    return [Line(number, text) for number, text in enumerate(lines, 1)]


def cut_file(head: Sample, tail: str) -> Card | None:
    """The numbers of the tail's lines are unknown."""
    if head.path is None or not reads_a_file(head):
        return None
    lang = language_of(head.path)
    return GenericCard([CodeBlock(head.text, lang, head.path), GAP, CodeBlock(tail, lang)])


def embedded_file(call: Call) -> Card | None:
    """The whole of the file that was asked for, with no remark beside it but that it was fetched."""
    content, path = call.result.content if call.result else (), Sample(call, "").path
    rest = [item for item in content if not (isinstance(item, Text) and _FETCHED.match(item.text))]
    if path is None or len(rest) != 1 or not isinstance(file := rest[0], Resource) or file.text is None:
        return None
    is_that_file = f"/{unquote(file.uri)}".endswith(f"/{path.lstrip('/')}")
    return (
        whole_file(path, file.text) if is_that_file and not any(map(_WINDOW_KEY.search, call.args)) else None
    )


def several_files(sample: Sample) -> Card | None:
    """`PATH:` and its content, for each path of the arguments, with `---` between them."""
    paths = sample.call.args.get("paths")
    if not isinstance(paths, list) or not paths or not sample.text.startswith(f"{paths[0]}:"):
        return None
    blocks, rest = [], sample.text
    for path, following in zip(paths, [*paths[1:], None], strict=True):
        end = len(rest) if following is None else rest.find(f"\n---\n{following}:")
        if end < 0:
            return None
        blocks.append(_one_of_several(str(path), rest[len(str(path)) + 1 : end]))
        rest = rest[end + len("\n---\n") :]
    return GenericCard(blocks)


def _one_of_several(path: str, text: str) -> Block:
    if text.startswith("\n"):
        return CodeBlock(text[1:].removesuffix("\n"), language_of(path), path)
    return NoticeBlock("A file could not be read.", f"{path}:{text}")
