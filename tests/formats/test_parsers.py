"""The project's own parsers, on damaged copies of texts that they accept. They may decline, and never raise."""

import json
from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from toolview.agents import AGENTS
from toolview.agents.codex import shell_output as codex_output
from toolview.agents.dsh import shell_output
from toolview.core import exact_json
from toolview.core.errors import ToolviewError
from toolview.dsh import patch_file
from toolview.formats import (
    apply_patch,
    csv_tables,
    json_values,
    read_output,
    ripgrep_lines,
    search_output,
    truncated_lists,
    unified_diff,
    web_output,
)
from toolview.masking import Masker

CITE = "\n\nCite the relevant URLs above as markdown links in your answer."
SEEDS = [
    "<path>/a</path>\n<type>file</type>\n<content>\n2: x\n\n(Showing lines 2-2 of 9. Use offset=3 to continue.)\n</content>",
    "Found 1 of 2 matches\n\na\nLine 1: x\n\n(Full grep result stored at: /s. Use read with it.)",
    "a\nb\n\n(Showing 2 of 3 paths. More.)",
    f"Yes.\n\nSources:\n- [A](http://a) — x (2026-01-01){CITE}",
    "Fetched http://a (HTTP 200)\n\nx",
    'diff --git a/a "b/\\350"\nnew file mode 1\n--- "a/\\350"\n+++ "b/\\350"\n@@ -1,2 +1 @@\n a\n-b\n\\ No newline\n',
    "*** Begin Patch\n*** Update File: a\n*** Move to: b\n@@\n-a\n+b\n*** End Patch",
    "[{'a': Decimal('1.0'), 'b': datetime.date(2026, 1, 2), 'c': ('\\n', b'x', f(k=-1e3))}]",
    '{"n": 1, "items": [{"token": "\\ud83c\\udf75", "b": [NaN]}, {"token": 2}]}\n{"a": "Bearer abcdef123456"}',
    'a,b\n1,"x"\n2,y\n',
    "a.py:1:x\na.py-2-y\n--\n3:z",
    "Wall time: 1 seconds\nProcess exited with code 2\nOutput:\n…5 tokens truncated…\n[exit code: 3]",
    "a\n\n[...]\n\nz\n\n(Omitted 5 bytes. Full formatted result stored at: /s. Use read with it.)",
    "\ufeff# a\r\n---\n[ ] # b\n- id: a\n",
]
INSERTS = st.sampled_from([*"\n\r\t \\\"'[]{}(),:=-+@#.0９²\0é", "9" * 5000, "\\u", "\\N", "\\x", "e999"])


@st.composite
def damaged(draw):
    text = draw(st.sampled_from(SEEDS))
    for _ in range(draw(st.integers(0, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(INSERTS | st.just("")) + text[start + draw(st.integers(0, 4)) :]
    return text


@pytest.mark.filterwarnings("error")
@example('--- "a/\\+"\n+++ "b/\\+"\n@@ -1 +1 @@\n-a\n+b\n')
@given(damaged())
def test_a_parser_gives_a_value_or_declines(text):
    found = [
        parse(text)
        for parse in (read_output.from_text, search_output.matches_from_text, search_output.paths_from_text)
    ]
    found += [
        parse(text)
        for parse in (web_output.search_from_text, web_output.fetch_from_text, unified_diff.from_text)
    ]
    found += [apply_patch.from_text(text), codex_output.from_text(text), shell_output.from_text("", text)]
    found += [agent.dialect.find_cut(text) for agent in AGENTS]
    found += [ripgrep_lines.of_many_files(text.split("\n"), numbered=numbered) for numbered in (True, False)]
    for parse in (
        json_values.parse,
        lambda t: csv_tables.records(t, expected=True),
        lambda t: truncated_lists.mend_list(t[:50], t[30:]),
    ):
        with suppress(ValueError):
            found.append(parse(text))
    assert len(json.loads(exact_json.dumps(found), parse_int=str)) == len(found)
    assert Masker().text(text).count("\n") == text.count("\n")


@example("[ ] # b\n- id: a\n")
@given(damaged())
def test_any_patch_file_that_takes_the_block_gives_it_back(text):
    with suppress(ToolviewError):
        assert patch_file.without_block(patch_file.with_block(text, {"insert": [{"id": "toolview"}]})) == text
