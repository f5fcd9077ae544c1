import pytest

from tests.kit.logs import answered, call, json_lines, started, write_log
from toolview import Registry, default_registry, present
from toolview.cards import JsonCard, TerminalCard


def shows(value):
    return lambda call: JsonCard(value)


def test_an_occupied_key_is_skipped_and_its_disposer_does_nothing():
    registry = Registry()
    dispose = registry.claim("t", shows(1))
    registry.claim("t", shows(2))()
    registry.claim("t", shows(3), agent="dsh")
    assert present(call("t"), registry).card == JsonCard(1)
    dispose()
    assert present(call("t"), registry).card.tag == "generic"


def test_disposing_twice_spares_the_next_claim():
    registry = Registry()
    dispose = registry.claim("t", shows(1))
    dispose()
    registry.claim("t", shows(2))
    dispose()
    assert present(call("t"), registry).card == JsonCard(2)


def test_agents_have_their_own_keys():
    registry = Registry()
    registry.claim("t", shows(1), agent="dsh")
    registry.claim("t", shows(2), agent="codex")
    assert [present(call("t", agent=agent), registry).card.value for agent in ("dsh", "codex")] == [1, 2]


def test_a_built_in_view_is_never_shadowed():
    dispose = default_registry().claim("bash", shows(1))
    assert present(call("bash", {"command": "ls"})).card.tag == "terminal"
    dispose()


@pytest.mark.parametrize(
    "view",
    [lambda c: None, lambda c: 1 / 0, lambda c: {"card": "json", "value": 1}, lambda c: TerminalCard(1, 2)],
)
def test_a_view_that_declines_or_misbehaves_gives_the_generic_card(view):
    registry = Registry()
    registry.claim("t", view, title=lambda c: 1 / 0)
    row = present(call("t", {"a": 1}, "text"), registry)
    assert (row.card.tag, row.summary, row.result_summary()) == ("generic", "a=1", "text")


def test_packages_add_views_through_an_entry_point(tmp_path):
    (tmp_path / "shop.py").write_text(
        "from toolview.cards import JsonCard\n"
        "def register(views): views.claim('mcp__a__b', lambda call: JsonCard([call.text]))\n"
    )
    (info := tmp_path / "shop-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: shop\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[toolview.views]\nbroken = missing:register\nshop = shop:register\n"
    )
    log = write_log(tmp_path / "s.jsonl", started("a"), answered("a", "hi"))
    assert json_lines("show", log, PYTHONPATH=str(tmp_path))[0]["card"] == {"card": "json", "value": ["hi"]}
