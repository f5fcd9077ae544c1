"""What exists in both Python and JavaScript gives the same answers."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.kit.logs import ROOT, call
from toolview import present
from toolview.agents.dsh.results import error_state
from toolview.cards.summaries.arguments import summarize_arguments
from toolview.cards.summaries.error import summarize_error
from toolview.core.model import SessionInfo
from toolview.core.token_estimates import estimate_in_words
from toolview.core.wire_names import Label
from toolview.logs.index import CallRef, Index, MessageRef
from toolview.render import row_labels
from toolview.render.browser import assets
from toolview.sessions.reports.tool_totals import SessionTotals
from toolview.sessions.search.text_matching import line_in
from toolview.viewer import feed

VECTORS = json.loads((Path(__file__).parents[1] / "vectors.json").read_text("utf-8"))
MODULES = {
    "dsh/client/row_facts.js": "readLabel, errorState, summarizeArguments, durationText, estimateText, summarizeError, serverColour",
    "viewer/client/session/store.js": "Store",
    "viewer/client/feeds/export_search.js": "lineIn",
}


@pytest.fixture(scope="module")
def js(browser):
    page = browser.new_page()
    for module, names in MODULES.items():
        # The modules share imports, so each gets a scope of its own.
        script = assets.join_modules(ROOT / "src/toolview" / module)
        page.add_script_tag(content=f"{{ {script}\nObject.assign(window, {{{names}}}); }}")
    return lambda function, *arguments: page.evaluate(f"a => ({function})(...a)", list(arguments))


@pytest.mark.parametrize(("name", "server", "tool"), VECTORS["labels"])
def test_label_in_javascript(js, name, server, tool):
    assert js("readLabel", name) == {"server": server, "tool": tool}


@pytest.mark.parametrize(("code", "text", "state"), VECTORS["states"])
def test_state(js, code, text, state):
    assert error_state(code, text) == js("errorState", code, text) == state


@pytest.mark.parametrize(("source", "cwd", "summary"), VECTORS["summaries"])
def test_summary(js, source, cwd, summary):
    assert summarize_arguments(call("t", source, cwd=cwd)) == js("summarizeArguments", source, cwd) == summary


@pytest.mark.parametrize(("ms", "text"), VECTORS["durations"])
def test_duration(js, ms, text):
    assert row_labels.duration(ms) == js("durationText", ms) == text


@pytest.mark.parametrize(("tokens", "text"), VECTORS["estimates"])
def test_estimate(js, tokens, text):
    assert estimate_in_words(tokens) == js("estimateText", tokens) == text


@pytest.mark.parametrize(("text", "cause"), VECTORS["causes"])
def test_cause(js, text, cause):
    assert summarize_error(text) == js("summarizeError", text) == cause


@pytest.mark.parametrize(("text", "wanted", "line"), VECTORS["hits"])
def test_line_of_a_hit(js, text, wanted, line):
    assert line_in(text, wanted) == js("lineIn", text, wanted) == line


SEARCHED_PIECES = st.sampled_from(["tea", "TEA", "ΟΣ", "οσ", "茶", "🍵" * 30, "x" * 90, " ", "\n", "\r\n"])


@given(st.lists(SEARCHED_PIECES, max_size=12).map("".join), SEARCHED_PIECES)
def test_any_text_has_the_same_hit(js, text, wanted):
    assert line_in(text, wanted) == js("lineIn", text, wanted)


ERROR_PIECES = [
    "Error: ",
    "### Error",
    "Script failed",
    "Script error:",
    "\n",
    "\r",
    " ",
    "{",
    '"message": "a"',
]
ERROR_PIECES += [
    '"error":"b\\n\\ud800"',
    "Traceback (most recent call last):",
    "x",
    "茶",
    "Exit code 2",
    "```",
    "x: [",
    "2 | x",
    "Warning: x",
]


@given(st.lists(st.sampled_from(ERROR_PIECES), max_size=8).map("".join))
def test_any_error_has_the_same_cause(js, text):
    assert summarize_error(text) == js("summarizeError", text)


def test_server_colour_and_error_line(js):
    for server in ("github", "files", "a" * 32):
        assert row_labels.server_colour(server) == js("serverColour", server)
    for text in ("Error: 403\nlater", "\n\nno prefix ", "🍵" * 300, ""):
        assert present(call("t", text=text, state="error")).result_summary() == js("summarizeError", text)


KEYS = st.text(max_size=4) | st.sampled_from(["query", "name", "page_id", "pageId", "ref", "7"])
VALUES = st.recursive(
    st.text(max_size=150) | st.integers() | st.none() | st.uuids().map(str),
    lambda inner: st.lists(inner, max_size=10) | st.dictionaries(KEYS, inner, max_size=10),
    max_leaves=20,
)


@given(st.dictionaries(KEYS, VALUES, max_size=4))
def test_any_arguments_summarize_alike(js, arguments):
    source = json.dumps(arguments)
    assert summarize_arguments(call("t", source, cwd="/w")) == js("summarizeArguments", source, "/w")


STORE = """(...listings) => {
  const store = new Store();
  for (const listing of listings) store.apply(listing);
  return store.ordered.map(({at}) => at);
}"""
STEP = st.tuples(st.sampled_from(["message", "start", "start", "ok", "error", "inherit"]), st.integers(0, 8))


def take_step(index, action, number):
    calls = list(index.calls())
    chosen = calls[number % len(calls)] if calls else None
    if action == "message":
        index.add(MessageRef("user", None))
    elif action == "start":
        name, parent = f"t{number % 3}", chosen.id if chosen and number % 2 else None
        index.start(CallRef(f"c{len(calls)}", name, Label(f"s{number % 3 // 2}", name), 0, parent=parent))
    elif action == "inherit":
        index.mark_inherited()
    elif chosen:
        index.finish(chosen, action, number)


def counted_plainly(index):
    """Each tool's calls, failures and own time, with no regard to how the session grew."""
    totals = {}
    for each in index.calls():
        inside = sum(c.duration_ms or 0 for c in index.calls() if c.parent_position == each.position)
        if not each.inherited:
            called, failed, ms = totals.get(each.name, (0, 0, 0))
            totals[each.name] = (
                called + 1,
                failed + each.failed,
                ms + max(0, (each.duration_ms or 0) - inside),
            )
    return totals


@given(st.lists(STEP, max_size=25))
def test_a_growing_session_is_ordered_and_totalled_like_a_whole_one(js, steps):
    index = Index()
    totals, listings = SessionTotals(index), []
    for step in steps:
        seen = len(index.changes)
        take_step(index, *step)
        changed = [index.entries[at] for at in sorted(set(index.changes[seen:]))]
        totals.update(changed)
        listings.append(feed.listing(index, changed, totals, SessionInfo(), []))
    assert js(STORE, *listings) == [entry.position for entry, _ in index.in_reading_order()]
    tools = [tool for _, its_tools in totals.by_server() for tool in its_tools]
    assert {tool.name: (tool.called, tool.failed, tool.total_ms) for tool in tools} == counted_plainly(index)
