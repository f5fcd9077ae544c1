"""A file read as text. Lines get numbers only where it is known which line comes first."""

import re
from urllib.parse import unquote

from msgspec import structs

from toolview.cards import Card, CodeBlock, Cut, GenericCard, ReadCard
from toolview.core import exact_json
from toolview.core.model import Call, Resource, Text
from toolview.core.record_keys import find_key
from toolview.core.text import file_name_of, split_lines
from toolview.formats import markdown_blocks
from toolview.formats.languages import language_of
from toolview.shapes.claims import line_numbers
from toolview.shapes.claims.unflagged_errors import is_an_error
from toolview.shapes.input.sample import Sample

_READS_A_FILE = re.compile(
    r"(?:\w+_)?(?:(?:read|cat|view)(?:_text)?_file(?:_contents?|_lines)?|get(?:_text)?_file_contents?)|read|cat"
)
_WINDOW_KEY = re.compile(r"offset|limit|line|start|end$|tail|range|length|from|to$|page|max", re.IGNORECASE)
_REFUSALS = ("Error", "The answer is too long", "Binary file")
# A remark that may mean that a resource is only a part of its file.
_MAY_BE_A_PART = re.compile(r"\blines?\b|trunc|partial|\bonly\b|\bfirst\b", re.IGNORECASE)


def reads_a_file(sample: Sample) -> bool:
    return _READS_A_FILE.fullmatch(sample.tool) is not None and sample.path is not None


def asks_for_a_window(call: Call) -> bool:
    return any(_WINDOW_KEY.search(key) for key, value in call.args.items() if value is not None)


def is_about_the_file(sample: Sample) -> bool:
    """Say whether the answer is JSON about the file, whose lines are not the file's."""
    value = sample.value
    if isinstance(value, list):
        value = value[0] if value else None
        return (
            isinstance(value, dict)
            and find_key(value, ("path",)) is not None
            and language_of(sample.path or "") != "json"
        )
    if isinstance(value, str):
        return "\\" in sample.text and language_of(sample.path or "") != "json"
    if not isinstance(value, dict):
        return False
    if language_of(sample.path or "") != "json":
        is_keyed_by_path = len(value) == 1 and file_name_of(sample.path or "") in next(iter(value))
        return (
            is_keyed_by_path or find_key(value, ("content", "result", "error", "text", "message")) is not None
        )
    return sample.path in value or (
        sample.path in value.values() and find_key(value, ("content", "text")) is not None
    )


def one_file(sample: Sample) -> Card | None:
    """Read what a tool that reads a file gave, or any tool's window under a header that states it."""
    path, text = sample.path, sample.text
    if path is None:
        return None
    if sample.opens and (window := line_numbers.as_stated(path, text, closes=sample.closes)):
        return window
    if not reads_a_file(sample) or is_about_the_file(sample) or _is_a_refusal(path, text):
        return None
    if line_numbers.has_a_footer(text):
        return as_code(path, text).with_cut(Cut("tool"))
    if not sample.opens or line_numbers.has_a_heading(path, text):
        return as_code(path, text)
    sample = _out_of_its_fence(sample, path)
    return _with_own_numbers(sample, path) or _as_asked(sample, path)


def _is_a_refusal(path: str, text: str) -> bool:
    """Say whether a text is an error: one with no line end, or a few lines that name the file."""
    first, line_end, rest = text[:2000].partition("\n")
    is_about_it = not line_end or (file_name_of(path) in first and rest.count("\n") < 3)
    return is_about_it and (text.startswith(_REFUSALS) or is_an_error(text))


def _out_of_its_fence(sample: Sample, path: str) -> Sample:
    fence = next(markdown_blocks.fences(sample.text), None) if sample.text.startswith("```") else None
    if fence is None or sample.text[fence.end :].strip() or language_of(path) in (None, "markdown", "md"):
        return sample
    return sample.with_text(fence.body)


def _with_own_numbers(sample: Sample, path: str) -> Card | None:
    """Read lines that the tool numbered. Outside a window, `400: Bad Request` is the file's own."""
    card = line_numbers.already_numbered(path, sample.lines)
    may_be_keys = card is not None and card.offset > 1 and sample.text.startswith(f"{card.offset}: ")
    return None if may_be_keys and not asks_for_a_window(sample.call) else card


def _as_asked(sample: Sample, path: str) -> Card:
    args, lines = sample.call.args, sample.lines
    if asks_for_a_window(sample.call):
        cuts = [Cut("tool", len(lines), unit="lines")] if args.get("tail") else []
        return structs.replace(as_code(path, sample.text), cuts=cuts)
    head = exact_json.as_count(args.get("head"))
    if not head and sample.closes:
        return numbered_as_whole(path, sample.text)
    cuts = [Cut("tool", len(lines), unit="lines")] if head and len(lines) >= head - 1 else []
    return structs.replace(line_numbers.numbered_from(path, lines, 1, None), cuts=cuts)


def numbered_as_whole(path: str, text: str) -> ReadCard:
    lines = split_lines(text)
    return line_numbers.numbered_from(path, lines, 1, len(lines))


def as_code(path: str, text: str) -> GenericCard:
    return GenericCard([CodeBlock(text, language_of(path), path)])


def embedded_file(call: Call) -> Card | None:
    """Read an embedded resource that is the whole of the file that was asked for."""
    content = call.result.content if call.result else ()
    others = [item for item in content if not isinstance(item, Text)]
    if len(others) != 1 or not isinstance(file := others[0], Resource) or file.text is None:
        return None
    path = Sample(call, "").path
    if path is None or not f"/{unquote(file.uri)}".endswith(f"/{path.lstrip('/')}"):
        return None
    remark = "\n".join(item.text for item in content if isinstance(item, Text))
    if asks_for_a_window(call) or call.args.get("head") or _MAY_BE_A_PART.search(remark):
        return None
    return structs.replace(numbered_as_whole(path, file.text), note=remark or None, fields={"uri": file.uri})
