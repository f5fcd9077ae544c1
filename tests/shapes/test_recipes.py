"""A recipe points at a result's parts, and declines a result that lacks them."""

import json
import re
import subprocess
import sys

import pytest

from tests.kit.logs import ROOT, answered, command, json_lines, started, write_log
from tests.kit.results import in_terminal, row
from toolview.shapes.recipes.loading import BUILT_IN_FOLDER, _in_folder

STOCK = {
    "shelf": {"tins": [{"tea": "Sencha"}, {"tea": "Assam"}], "spares": [{"lid": 1}], "n": 57, "more": "x"}
}
TAVILY = "Answer: Yes.\nDetailed Results:\n\nTitle: A\nURL: https://a.example\nContent: One.\nFavicon: x"


@pytest.fixture
def add_recipe(monkeypatch, tmp_path):
    monkeypatch.setenv("TOOLVIEW_HOME", str(tmp_path))
    (tmp_path / "recipes").mkdir()
    return lambda name, text: (tmp_path / "recipes" / name).write_text(text, "utf-8-sig")


@pytest.fixture
def documented(add_recipe):
    add_recipe("shop.toml", (ROOT / "docs/examples/shop.toml").read_text("utf-8"))


def test_every_built_in_recipe_loads_and_names_its_source(caplog):
    files = list((ROOT / "src/toolview/shapes/recipes/servers").iterdir())
    recipes = _in_folder(BUILT_IN_FOLDER)
    assert ({loaded.file.name for loaded in recipes}, caplog.messages) == ({f.name for f in files}, [])
    for loaded in recipes:
        loaded.recipe.check_pattern()
        assert re.match(r'package = ".+"\nversion = ".+"\n', loaded.file.read_text("utf-8"))


@pytest.mark.parametrize("name", ["mcp__any__list_stock", "mcp__b__listStock", "shop_list_stock"])
def test_the_documented_recipe_goes_by_the_tool_and_not_the_server(documented, name):
    found = row(json.dumps(STOCK), name)
    assert (found.result_summary(), found.card.cuts[0].resume) == ("2 of 57 tins", "start=x")
    assert found.card.fields == {"spares": [{"lid": 1}], "n": 57, "more": "x"}


@pytest.mark.parametrize("result", [{"shelf": {"tins": 4}}, {"closed": True}, {"shelf": []}])
def test_a_recipe_declines_a_result_that_lacks_what_it_points_at(documented, result):
    text = json.dumps(result)
    assert row(text, "mcp__a__list_stock").card == row(text, "mcp__a__other").card


def test_a_page_recipe_that_would_drop_words_is_refused(add_recipe):
    add_recipe("a.toml", "[[results]]\ntools = ['get']\npage = 'At (?P<url>\\S+)\\n(?P<body>[^\\n]*).*'")
    assert row("At https://a.example\nOne.", "mcp__a__get").card.body == "One."
    assert row("At https://a.example\nOne.\nTwo.", "mcp__a__get").card.tag == "generic"


def test_a_users_recipe_wins_over_a_built_in_one(add_recipe):
    add_recipe(
        "a.toml",
        "[[results]]\ntools = ['tavily_search']\nlabels = ['Title', 'URL', 'Content']\nnoun = 'pages'",
    )
    assert row(TAVILY.partition("\n\n")[2], "mcp__a__tavily_search").card.tag == "table"


def test_recipes_can_be_left_out(monkeypatch):
    assert row(TAVILY, "mcp__a__tavily_search", {"query": "q"}).card.answer == "Yes."
    monkeypatch.setenv("TOOLVIEW_RECIPES", "off")
    assert row(TAVILY, "mcp__a__tavily_search", {"query": "q"}).card.cards[0].answer is None


def test_the_built_in_page_recipes():
    footer = "\n\n<e>Content truncated. Call the read_documentation tool with start_index=9 to get more content.</e>"
    docs = row(
        f"AWS Documentation from https://a.example:\n\n# Buckets{footer}", "mcp__a__read_documentation"
    )
    assert (docs.card.body, docs.card.cuts[0].resume) == ("# Buckets", "start_index=9")
    page = "# A\nURL: https://a.example\nAuthor: B\n\nText."
    assert row(page, "mcp__a__web_fetch_exa").card.url == "https://a.example"


def test_several_pages_are_listed_and_keep_their_text():
    pages = [
        f"# Tea {n}\nURL: https://a.example/{n}\n\n## Brewing\n" + "Steep it. " * 50 + f"End{n}"
        for n in (1, 2)
    ]
    found = row("\n\n".join(pages), "mcp__a__web_fetch_exa")
    assert [(source.title, source.fields["text"]) for source in found.card.sources] == [
        ("Tea 1", pages[0]),
        ("Tea 2", pages[1]),
    ]
    assert found.card.sources[0].snippet.startswith("Brewing Steep it.")


def test_roles_name_the_fields_of_a_list_and_of_one_record(add_recipe):
    roles = '[results.roles]\ntitle = "info.caption"\nstatus = "stage"'
    add_recipe("shop.toml", f'[[results]]\ntools = ["tins"]\nitems = "got"\n{roles}')
    tins = [{"a": f"x{n}", "stage": "packed", "info": {"b": n, "caption": f"Tin {n}"}} for n in (1, 2)]
    listed = in_terminal(row(json.dumps({"got": tins}), "mcp__shop__tins"), limit=20)
    assert re.search(r"│ Tin 1 +packed +x1", listed)
    assert row(json.dumps({"got": tins[0]}), "mcp__shop__tins").result_summary() == "Tin 1 · packed"


def test_fold_puts_a_part_of_a_text_out_of_the_way(add_recipe):
    add_recipe("shop.toml", "[[results]]\ntools = ['brew']\nfold = '\\ATrace:.*?(?=\\nDone)'")
    trace = "Trace:" + "\nheating" * 30
    found = row(f"{trace}\nDone in 3 minutes.", "mcp__shop__brew")
    assert found.result_summary() == "Done in 3 minutes."
    assert "heating" not in in_terminal(found, limit=20) and in_terminal(found).count("heating") == 30
    assert row("```\nwater\n```", "mcp__shop__brew").card == row("```\nwater\n```", "mcp__shop__other").card


@pytest.mark.parametrize("ending", [{"more": -1}, {"more": "0"}, {"more": "x", "has_more": False}])
def test_a_last_page_is_not_partial(documented, ending):
    stock = {"shelf": {"tins": [{"tea": "Sencha"}], **ending}}
    assert row(json.dumps(stock), "mcp__shop__list_stock").card.cuts == []


def test_a_pattern_too_large_to_compile_costs_only_its_recipe(add_recipe, caplog):
    add_recipe("shop.toml", "[[results]]\ntools = ['get']\npage = 'a{99999999999999999999}'")
    assert row('[{"tea": "Sencha"}]').card.tag == "table"
    assert "shop.toml" in caplog.text


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("[[results]]\ntools = ['a']\nitem = 'x'", "`item`"),
        ("[[results]]\ntools = 'a'\nitems = 'x'", "tools"),
        ("[[results]]\ntools = ['a']", "`items`"),
        ("[[results]]\ntools = ['a']\npage = '(?P<url>'", "`page`"),
        ("[[results]\n", "line 1"),
    ],
)
def test_a_faulty_recipe_is_named_once_and_the_rest_go_on(add_recipe, documented, tmp_path, text, key):
    add_recipe("bad.toml", text)
    # So many calls are drawn by several workers.
    calls = [(started(str(n), "mcp__a__list_stock"), answered(str(n), json.dumps(STOCK))) for n in range(600)]
    log = write_log(tmp_path / "s.jsonl", *(each for pair in calls for each in pair))
    done = subprocess.run(command("show", log), capture_output=True, text=True, check=True)
    [warning] = done.stderr.splitlines()
    assert str(tmp_path / "recipes/bad.toml") in warning and key in warning
    assert done.stdout.count("2 of 57 tins") == 600


def test_a_users_recipe_reaches_the_commands_and_the_engine_of_dsh(documented, tmp_path):
    log = write_log(
        tmp_path / "s.jsonl", started("a", "mcp__a__list_stock"), answered("a", json.dumps(STOCK))
    )
    assert json_lines("show", log)[0]["resultSummary"] == "2 of 57 tins"
    content = [{"type": "text", "text": json.dumps(STOCK)}]
    request = {
        "name": "mcp__a__list_stock",
        "arguments": "{}",
        "state": "ok",
        "want": "body",
        "content": content,
    }
    engine = [sys.executable, "-m", "toolview.dsh.engine"]
    answer = subprocess.run(engine, input=json.dumps(request), capture_output=True, text=True).stdout
    assert json.loads(answer)["summary"] == "2 of 57 tins"


def test_the_legend_of_an_older_context7_is_folded():
    legend = (
        "Available Libraries:\n\nEach result includes:\n- Name: what it is called\n\nPick one.\n\n----------"
    )
    library = "- Title: Teapot\n- Context7-compatible library ID: /shop/teapot\n- Description: Keeps stock."
    found = row(f"{legend}\n\n{library}", "mcp__a__resolve-library-id")
    shown = in_terminal(found, 120, limit=20)
    assert found.result_summary() == "1 row · Teapot"
    assert "/shop/teapot" in shown and "what it is called" not in shown
