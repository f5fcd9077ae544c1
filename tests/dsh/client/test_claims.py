"""The browser half against stand-ins for dsh's stores, for the cases that a real shell hides or seldom shows."""

import pytest

from toolview.dsh import plugin_package

STAND_INS = """
const store = (value) => {
  const listeners = new Set();
  return {
    listeners,
    getSnapshot: () => value,
    subscribe: (listener) => (listeners.add(listener), () => listeners.delete(listener)),
    set: (next) => ((value = next), listeners.forEach((listener) => listener())),
  };
};
const calls = (...names) => ({entries: names.map((name) => ({event: {type: "tool/call", data: {name}}}))});
let source = store(calls("mcp__a__first", "mcp__a__first", "mcp__a__theirs", "bash", 5));
const list = store({byId: {one: {}}});
const entries = new Set([{options: {key: "mcp__a__theirs"}}]);
const keys = () => [...entries].map((entry) => entry.options.key);
let dispose;
const slots = {
  inject: (seat, setup) => (dispose = setup()),
  entries: () => [...entries],
  register(options) {
    const entry = {options};
    entries.add(entry);
    return () => entries.delete(entry);
  },
};
window.__ModuleLoader__ = {
  load: ({factory}) => factory(() => ({})).apply({slots, sessions: {list, binding: () => ({eventSource: source})}}),
};
"""


@pytest.fixture
def page(browser):
    page = browser.new_page()
    page.add_script_tag(content=STAND_INS + plugin_package.plugin_files(browser_only=True)["client.js"])
    yield page
    page.close()


def test_a_replaced_window_and_a_rebound_session_are_read(page):
    page.evaluate("source.set(calls('mcp__a__replaced')); window.old = source")
    page.evaluate("source = store(calls('mcp__a__rebound')); list.set({byId: {one: {}}})")
    assert page.evaluate("keys()") == [
        "mcp__a__theirs",
        "mcp__a__first",
        "mcp__a__replaced",
        "mcp__a__rebound",
    ]
    assert page.evaluate("old.listeners.size") == 0


def test_disposing_removes_exactly_its_own(page):
    page.evaluate("dispose()")
    assert page.evaluate("[keys(), source.listeners.size, list.listeners.size]") == [["mcp__a__theirs"], 0, 0]
