"""toolview's marked block in a dsh patch file.

The file is edited as text, since it may hold `!!js` tags and is the user's own. The block goes before
their rows, so that those can configure or disable it. It notes what it took the place of, so that
removing it gives the file back byte for byte.
"""

import json
import re
from typing import Any

import yaml

from toolview.core.errors import ToolviewError

BEGIN = "# >>> toolview: written by `toolview dsh install`, removed by `toolview dsh uninstall`"
END = "# <<< toolview"
_NO_FILE = "# was: no file"
_EMPTY_LIST = "# was: "
_IN_FLOW = "# was: inside a list in brackets"

_BLOCK = re.compile(
    r"(?:^|(?<=\ufeff))# >>> toolview\b[^\n]*\n(?P<body>.*?)^# <<< toolview\b[^\n]*\n?", re.M | re.S
)
_MARKER = re.compile(r"^\ufeff?# (?:>>>|<<<) toolview\b", re.M)
_ROW = re.compile(r'^ *(?:- )?(\{"insert".*\}),?\r?$', re.M)
_WAS = re.compile(r'^# was: (".*")\r?$', re.M)
_COMMENTS = r"(?:[ \t]*(?:#[^\n]*|%[^\n]*)?\r?(?:\n|\Z))*+"
_START = re.compile(rf"\ufeff?(?:{_COMMENTS}---[ \t]*(?:#[^\n]*)?\r?\n)?")
_SKIP_COMMENTS = re.compile(_COMMENTS)
_EMPTY = re.compile(r"[ \t]*(?:\[\s*\]|null|~)[ \t]*(?:#[^\n]*)?\r?(?:\n|\Z)")


def with_block(text: str | None, row: dict[str, object]) -> str:
    """Add the block to a patch file's text. `text` is None for a file that does not exist."""
    original = without_block(text)
    text = original or ""
    newline = "\r\n" if "\r\n" in text else "\n"
    entry = json.dumps(row, ensure_ascii=False)

    def block(*lines: str) -> str:
        return newline.join([BEGIN, *lines, END, ""])

    start, first = _first_content(text)
    if first == len(text):
        return text[:start] + block(*([_NO_FILE] if original is None else []), f"- {entry}") + text[start:]
    if (empty := _EMPTY.match(text, first)) and not _has_rows(text[empty.end() :]):
        return text[:first] + block(_EMPTY_LIST + json.dumps(empty[0]), f"- {entry}") + text[empty.end() :]
    if listed := re.match(r"( *)-\s", text[first:]):
        return text[:start] + block(f"{listed[1]}- {entry}") + text[start:]
    if bracket := re.match(r"\s*\[", text[first:]):
        inside = first + bracket.end()
        return text[:inside] + newline + block(_IN_FLOW, f"  {entry},") + text[inside:]
    raise ToolviewError("the patch file is not a YAML list, so toolview's row cannot be added to it")


def without_block(text: str | None) -> str | None:
    """Remove the block. None if the file did not exist before the block, and has gained nothing since."""
    block = _find(text)
    if text is None or block is None:
        return text
    before, body, after = text[: block.start()], block["body"], text[block.end() :]
    if _IN_FLOW in body:
        return before.removesuffix("\n").removesuffix("\r") + after
    if _NO_FILE in body and not before + after:
        return None
    was = _WAS.search(body)
    return before + (json.loads(was[1]) if was and not _has_rows(after) else "") + after


def mounted(text: str | None) -> dict[str, Any] | None:
    """Give the entry that the block inserts. It is empty if the block is there but cannot be read."""
    if (block := _find(text)) is None:
        return None
    row = _ROW.search(block["body"])
    try:
        return dict(json.loads(row[1])["insert"][0]) if row else {}
    except (ValueError, LookupError, TypeError):
        return {}


def disables_the_plugin(text: str) -> bool:
    """Say whether the last row that sets `disabled` for toolview sets it to true."""
    try:
        # Nodes only: no tag, such as `!!js`, is acted on.
        rows = yaml.compose(text, yaml.SafeLoader)
    except yaml.YAMLError:
        return False
    listed = rows.value if isinstance(rows, yaml.SequenceNode) else []
    plain = [_scalars_of(row) for row in listed if isinstance(row, yaml.MappingNode)]
    settings = [row["disabled"] for row in plain if row.get("id") == "toolview" and "disabled" in row]
    return bool(settings) and settings[-1].lower() == "true"


def _scalars_of(row: yaml.MappingNode) -> dict[str, str]:
    pairs = (pair for pair in row.value if all(isinstance(node, yaml.ScalarNode) for node in pair))
    return {key.value: value.value for key, value in pairs}


def _find(text: str | None) -> re.Match[str] | None:
    block = _BLOCK.search(text or "")
    if len(_MARKER.findall(text or "")) != (2 if block else 0):
        raise ToolviewError("the patch file's toolview markers do not pair up: remove that block by hand")
    return block


def _has_rows(text: str) -> bool:
    return re.search(r"^ *- ", text, re.MULTILINE) is not None


def _first_content(text: str) -> tuple[int, int]:
    """Find where the document starts, and where its first line that is no comment does."""
    start = _START.match(text).end()  # type: ignore[union-attr]  # Both patterns match the empty text.
    return start, _SKIP_COMMENTS.match(text, start).end()  # type: ignore[union-attr]
