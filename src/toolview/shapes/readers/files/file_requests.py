"""Whether a call asked for a file, and whether an answer is the file or only speaks of it."""

import re

from toolview.core.record_keys import find_key
from toolview.core.text import file_name_of
from toolview.formats.languages import language_of
from toolview.formats.relayed_result import relayed_result
from toolview.shapes import vocabulary
from toolview.shapes.input.request import ToolRequest
from toolview.shapes.input.sample import Sample

# "read_file", "repo_get_file_contents", "cat"
_READS_ONE_FILE = re.compile(
    r"(?:\w+_)?(?:(?:read|cat|view)(?:_text)?_file(?:_contents?|_lines)?|get(?:_text)?_file_contents?)|read|cat"
)

# "get_file", "read_files_from_repo" or "get_file_content", but not "get_file_summary"
_NAMES_THE_FILE = re.compile(
    r"(?:^|_)files?(?:$|_(?:contents?|text|lines|range|chunk|raw|read|get|view|from|at|by|in|with)(?:_|$))"
)


def reads_one_file(request: ToolRequest) -> bool:
    return _READS_ONE_FILE.fullmatch(request.tool) is not None and request.path is not None


def reads_files(request: ToolRequest) -> bool:
    reads = request.tool_says("read", "get", "view", "cat", "open", "fetch")
    return (reads and _NAMES_THE_FILE.search(request.tool) is not None) or request.tool in ("read", "cat")


def is_about_the_file(sample: Sample) -> bool:
    """Say whether the answer is JSON about the file, whose lines are not the file's."""
    value, path = sample.value, sample.request.path or ""
    if language_of(path) == "json":
        if not isinstance(value, dict):
            return False
        return path in value or (path in value.values() and find_key(value, ("content", "text")) is not None)
    if isinstance(value, str):
        return "\\" in sample.text
    if isinstance(value, list):
        return bool(value) and isinstance(value[0], dict) and find_key(value[0], ["path"]) is not None
    if not isinstance(value, dict):
        return False
    is_keyed_by_path = len(value) == 1 and file_name_of(path) in next(iter(value))
    says = (*vocabulary.FILE_TEXT, *vocabulary.PATH, "result", "error", "message")
    return is_keyed_by_path or find_key(value, says) is not None or relayed_result(value) is not None
