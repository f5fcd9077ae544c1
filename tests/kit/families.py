"""Random results of every family. Each value in one is a marked word, so that a test can look for it."""

import itertools
import json
import re

from hypothesis import strategies as st

TOOLS = {
    "tool": {},
    "search": {"query": "q", "pattern": "p"},
    "read_file": {"path": "a.py"},
    "read_files": {"paths": ["a.py", "b.py"]},
    "list_files": {},
    "find_symbol": {},
    "run": {"command": "make all"},
    "query": {"sql": "SELECT 1"},
    "scrape": {"url": "https://a.example"},
}
# Each @ becomes a word that occurs nowhere else.
TEXTS = [
    "@ @ @.\n",
    '## @\n\n- @ **@** `@` [@](https://@.example/@ "@") ![@](@.png)\n7. *@* __@__\n> @\n\n[1]: https://@\n',
    "```js @\n@\n```\n",
    "| @ | @ |\n|---|---|\n| @ | @ |\n",
    "| @ | @ |\n|---|---|\n| @ | @ | @ |\n",
    "+---+---+\n| @ | @ |\n| @ | @ |\n+---+---+\n| @ | @ |\n+---+---+\n",
    "NAME        STATUS\n@      @\n",
    "name,id\n@,@\n@,@\n",
    'name\tid\n@\t"@\n@\t@\n',
    "- name: @\n  spec:\n    k: @\n- name: @\n  spec: [@]\n",
    "kind: @\nmetadata:\n  name: @\n  labels:\n    app: @\n",
    "- Title: @\n- Note: @\n-----\n- Title: @\n- Note: @\n",
    "Title: @\nURL: https://@.example\nContent: @\n@\nAuthor: @\n\nTitle: @\nURL: https://@.example\n",
    "1. **@**\n   URL: https://@.example\n   @\n   Date: @\n",
    "src/@.py:3:@\nsrc/@.py:9 - @\n",
    "@.py\n3:@\n",
    "@.py:3:1: error: @\n@.py:4: note: @\n",
    "INFO @\n  @\n[error] @\nGET /@ 500 @\n",
    '- main [ref=@]:\n  - link "@" [ref=@]\n    - /url: @\n',
    "diff --git a/x b/x\n--- a/x\n+++ b/x\n\x01\x01 -1,2 +1,2 \x01\x01 @\n @\n-@\n+@\n",
    "[Reading 2 lines from start (total: 9 lines) @]\n\n@\n@\n",
    "a.py:\n@\n\n---\nb.py: Error - @\n",
    "[FILE] @\n[DIR] @\n",
    "/@/@\n/@\n",
    "@ <untrusted-a> @\n<untrusted-a>\n@\n</untrusted-a>\n",
    "Contents of https://@.example:\n@\n",
    "@\r@\n",
]
KEYS = [
    "data",
    "results",
    "items",
    "rows",
    "columns",
    "values",
    "ids",
    "id",
    "key",
    "name",
    "title",
    "status",
    "url",
    "snippet",
    "content",
    "markdown",
    "body",
    "path",
    "file",
    "line",
    "text",
    "start_line",
    "end_line",
    "total",
    "next_cursor",
    "metadata",
    "fields",
    "stdout",
    "stderr",
    "exit_code",
    "command",
    "patch",
    "filename",
    "messages",
    "message",
    "severity",
    "rule",
    "matches",
    "error",
    "result",
]
LEAVES = st.sampled_from(["@", "@ @", "@\n@", "https://@.example", "src/@.py", "error", 1, 2, 70, True, None])
VALUES = [
    {"stdout": "@", "stderr": "@", "exit_code": 1, "command": "@"},
    {"file": "@.py", "line": 3, "text": "@"},
    {"url": "https://@.example", "title": "@", "snippet": "@"},
    {"filename": "@", "patch": "\x01\x01 -1 +1 \x01\x01 @\n-@\n+@"},
    {"path": "@.py", "content": "@\n@", "start_line": 1, "end_line": 2},
    {"path": "@.py", "body": "@"},
    {"markdown": "# @", "title": "@", "url": "https://@.example"},
    {"filePath": "@", "messages": [{"message": "@", "line": 1, "ruleId": "@", "severity": 2, "fix": "@"}]},
    {"columns": ["@", "@"], "rows": [["@", "@"]]},
    {"ids": ["@"], "text": ["@"]},
    {"key": "@", "fields": {"summary": "@", "status": {"name": "@", "id": "@"}}},
]


def _containers(inner):
    members = st.dictionaries(st.sampled_from(KEYS), inner, max_size=3)
    known = st.builds(lambda more, value: more | value, members, st.sampled_from(VALUES))
    return (
        members
        | known
        | st.lists(inner, max_size=3)
        | st.builds(lambda item, n: [item] * n, known, st.integers(1, 3))
    )


_JSON = _containers(st.recursive(LEAVES, _containers, max_leaves=6)).map(
    lambda value: json.dumps(value) + "\n"
)


@st.composite
def results(draw):
    parts = draw(
        st.lists(_JSON | st.sampled_from(TEXTS), min_size=1, max_size=draw(st.sampled_from([1, 1, 4])))
    )
    text = draw(st.sampled_from(["", "\n"])).join(parts)
    numbers = itertools.count(1000)
    return re.sub("@", lambda _: f"w{next(numbers)}w", text).replace("\\u0001", "@").replace("\x01", "@")


@st.composite
def damaged(draw, texts):
    text = draw(texts)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        insert = draw(st.sampled_from(["", "\n", "\n\n", " ", *'|"`*:,{}[]#-\t0²', "9" * 30]))
        text = text[:start] + insert + text[start + draw(st.integers(0, 3)) :]
    return text


def marked_words(text):
    return set(re.findall(r"w\d{4}w", text))
