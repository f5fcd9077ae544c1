"""What exists in both Python and JavaScript gives the same answers."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.kit.logs import call
from toolview import present
from toolview.agents.dsh.results import error_state
from toolview.render import labels
from toolview.render.browser import assets
from toolview.sessions.summary import summarize_arguments

VECTORS = json.loads((Path(__file__).parents[1] / "vectors.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def js(browser):
    page = browser.new_page()
    page.add_script_tag(content=assets.join_modules(Path(assets.__file__).with_name("label.js")))
    return lambda function, *arguments: page.evaluate(f"a => {function}(...a)", list(arguments))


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
    assert labels.duration(ms) == js("durationText", ms) == text


def test_server_colour_and_error_line(js):
    for server in ("github", "files", "a" * 32):
        assert labels.server_colour(server) == js("serverColour", server)
    for text in ("Error: 403\nlater", "\n\nno prefix ", "🍵" * 300, ""):
        assert present(call("t", text=text, state="error")).result_summary() == js("errorLine", text)


@given(
    st.dictionaries(
        st.text(max_size=4), st.text(max_size=150) | st.integers() | st.lists(st.text()), max_size=4
    )
)
def test_any_arguments_summarize_alike(js, arguments):
    source = json.dumps(arguments)
    assert summarize_arguments(call("t", source, cwd="/w")) == js("summarizeArguments", source, "/w")
