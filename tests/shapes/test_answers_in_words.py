"""Answers in sentences, and what servers put around them."""

import json

import pytest

from tests.kit.results import in_terminal, kind, main_card, row

TABLE = "| Tea | Months |\n|---|---|\n| Sencha | 6 |\n| Assam | 24 |"
ANSWER = "Black tea keeps longer than green[1]."


def first_screen(text):
    return in_terminal(row(text), 120, limit=20).partition("\n")[2]


def response(status, body, **headers):
    written = json.dumps({"content-length": "31", **headers}, indent=2)
    return (
        f"Method: GET\nStatus: {status}\n\nResponse Headers:\n{written}\n\nResponse Body:\n{json.dumps(body)}"
    )


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        (f"{ANSWER}\n\n{TABLE}", f"{ANSWER} · 2 rows"),
        (f"Answer:\n{ANSWER}\n\n{TABLE}\n\nShowing 2 of 9 rows", f"{ANSWER} · 2 of 9 rows"),
        (f"The query was executed without a hitch.\n\n{TABLE}", "2 rows"),
        (f"[model:small] [thread_id:7f3a]\n\n{ANSWER}", ANSWER),
        (f"[status:failed]\n\n{ANSWER}", f"[status:failed] · {ANSWER}"),
        (f"<answer>\n{ANSWER}\n</answer>", ANSWER),
        (f"<answer>\n<think>\nHm.\n</think>\n\n{ANSWER}\n</answer>", ANSWER),
        (f"{ANSWER}\n\nIt was tried twice.\n\nSources:\n1. A book\n2. A shop", f"{ANSWER} …"),
        ("Groups in realm staff:\n", "nothing after “Groups in realm staff:”"),
        ("Matches:\na.py (line: 1)\nb.py (line: 1, line: 3)\nc.py (line: 5)", "Matches: 3 items"),
        ("# User\n\n**Name:** Mei\n**Email:** mei@tea.example\n**Title:** Buyer", "Mei · Buyer"),
        (f"## Teas\n**Total Found:** 1284 | **Returned:** 2\n\n{TABLE}", "2 of 1,284 rows"),
        (f"## Teas\n\n**Total:** 4 teas\n\n### Green\n\n{TABLE}\n\n### Black\n\n{TABLE}", "Total: 4 teas"),
        ('<?xml version="1.0"?>\n<!-- Generator: Tracer -->\n<svg width="4"/>', '<svg width="4"/>'),
        (f"{TABLE}\n" + "\n- Check the price again" * 9, "2 rows"),
        ("| Field | Value |\n|---|---|\n| **Title** | Sencha |\n| Status | sold out |", "Sencha · sold out"),
        ("• Sencha from Uji (green tea)\n" * 4, "4 items · Sencha from Uji (green tea)"),
        ("• Sencha from Uji (green tea)\n" * 4 + "• and 9 more", "Sencha from Uji (green tea) …"),
        ("✔ weighs\n" * 30 + "✖ rounds\n\nExit code: 1", "✔ weighs · Exit code: 1"),
        ("• Sencha from Uji (green tea)\n" * 4 + "• (showing 4 of 120)", "Sencha from Uji (green tea) …"),
        ("# Audit\n\n## Findings\n\n3 leaks found\n\n## Next\n\nMend them.", "Audit · 3 leaks found"),
        (
            f"{TABLE}\nERROR 1205 (HY000): Lock wait timeout" + "\nTry it once more" * 9,
            "ERROR 1205 (HY000): Lock wait timeout …",
        ),
        ('Tables of the shop\n["orders", "teas"]', "Tables of the shop · orders, teas"),
        (response("200 OK", [{"tea": "Sencha"}, {"tea": "Assam"}]), "2 rows"),
    ],
)
def test_the_row_is_the_answer(text, summary):
    assert row(text).result_summary() == summary


@pytest.mark.parametrize(
    ("tool", "text", "summary"),
    [
        (
            "get_weather",
            "# Weather\n\n**Time:** noon\n**Sky:** clear\n**Wind:** calm",
            "Weather · Sky: clear · Wind: calm",
        ),
        (
            "get_alerts",
            "# Shop Alerts\n\nPlace: Kyoto\n\n**No active alerts.**",
            "Shop Alerts · No active alerts.",
        ),
        ("find_teas", "# Teas\n\n**Kind:** green\n\n**Found 3 teas**\n\n## Sencha", "Teas · Found 3 teas"),
        ("lint", "# Lint Results\n\n## a.py\nNo issues found\n\n## b.py\nTwo issues", "Lint Results"),
        ("lint", "# Lint Results\n\nIn src: clean\n\n## tests\n\n- b.py is broken", "Lint Results"),
        ("get_health", "# Health\n\n**Shop:** healthy\n**Cart:** healthy\n**Payments:** DOWN", "Health"),
        ("get_page", "# How to brew\n\nUse soft water.\n\n## Steps", "How to brew"),
    ],
)
def test_a_heading_that_only_repeats_the_request_is_followed_by_the_answer(tool, text, summary):
    assert row(text, f"mcp__any__{tool}").result_summary() == summary


def test_a_page_whose_title_was_asked_for_gives_its_first_sentence():
    found = row(f"# Keeping\n\n{ANSWER}\n\n## Tins", arguments={"page": "Keeping"})
    assert found.result_summary() == f"{ANSWER} · 5 lines"


def test_a_tag_before_a_wrapped_record_is_followed_by_its_title():
    text = "[Session: none]\n\n" + json.dumps({"success": True, "issue": {"summary": "Tins rust"}})
    assert row(text).result_summary() == "[Session: none] · Tins rust"


def test_a_long_listing_keeps_its_closing_tally():
    tree = "".join(f"├── tea-{n}.md\n" for n in range(900))
    assert row(f"Shelf\n{tree}\n1 directory, 900 files").result_summary().endswith("1 directory, 900 files")


def test_the_advice_after_a_table_in_an_answer_is_not_folded():
    sources = "\n".join(f"{n}. https://tea.example/{n}" for n in (1, 2, 3))
    assert "\n│ So buy less Sencha." in first_screen(
        f"{ANSWER}\n\n{TABLE}\n\nSo buy less Sencha.\n\n{sources}"
    )


def test_thoughts_are_kept_under_the_answer():
    thoughts = "Green tea is not oxidised. " * 9
    found = row(f"<think>\n{thoughts}\n</think>\n\n{ANSWER}")
    assert found.card.fields == {"think": thoughts}
    assert "oxidised" not in in_terminal(found, limit=20)


def test_only_the_headers_of_a_good_response_are_folded():
    assert "content-length" not in first_screen(response("200 OK", {"tea": "Sencha"}))
    assert "content-length" not in first_screen(response("201 Created", {"tea": "Sencha"}))
    assert "content-length" in first_screen(response("301 Moved", {"tea": "Sencha"}))
    assert "/teas?page=2" in first_screen(response("200 OK", {"tea": "Sencha"}, link="/teas?page=2"))


def test_an_error_between_stock_tags_looks_failed():
    assert row("<result>\nError: no such tea\n</result>").looks_failed


def test_escaped_line_ends_end_lines():
    assert row(r"In stock\nSencha 4\nAssam 9").card.words == "In stock\nSencha 4\nAssam 9"


@pytest.mark.parametrize(
    "text",
    [
        r"Saved to C:\new\notes\names.txt",
        r"It is 'A\nB\nC'",
        r"Split on \n here",
        r"Saved to C:\n8n files\nMy data",
        r"Use \n for a line and \n\n for two",
        r"Match: ^A b\n(.*) c\nD e$",
    ],
)
def test_a_backslash_that_is_meant_stays(text):
    assert row(text).card.words == text


@pytest.mark.parametrize(
    "text", ["Use 70 °C ([tea.example](https://tea.example/brew)).", "Join **#tea** now"]
)
def test_a_link_in_parentheses_or_a_bold_channel_is_markdown(text):
    assert kind(text) == "markdown"


def test_headings_over_the_same_indented_labels_are_rows():
    shelves = "".join(
        f"{name}:\n  Tins: 4\n  Kind: loose\n\n" for name in ("Top shelf", "Low shelf", "Cellar")
    )
    assert len(main_card(row(f"Stock by place:\n\n{shelves}")).rows) == 3
    assert kind(f"{shelves}2nd cellar:\n  Tins: 1\n  Kind: bags") == "text"


def test_the_folded_parts_of_a_comment_stand_under_their_labels():
    comment = "**Two remarks**\n\n<details>\n<summary>Rounding</summary>\n\nRound once.\n\n</details>"
    assert first_screen(comment).replace("│", "").split() == ["Two", "remarks", "Rounding", "Round", "once."]


def test_a_long_line_of_a_log_is_cut_between_words():
    log = "".join(f"2026-03-28 09:00:0{n} ERROR {'weighing ' * 20}\n" for n in range(3))
    assert first_screen(log).split().count("weighing") == 60


def test_bold_may_open_with_an_emoji_and_a_link_may_be_a_file():
    assert "📖 Read: brewing (guides/brew.md)" in first_screen(
        "## Docs\n\n**📖 Read:** [brewing](guides/brew.md)"
    )


@pytest.mark.parametrize("code", ["pages['a'][kind](index.html)", "pages()[0](index.html)"])
def test_code_that_resembles_a_link_keeps_its_brackets(code):
    assert code in first_screen(f"## Docs\n\n**Call** {code}")


def test_a_line_that_ends_in_a_wide_colon_only_announces_its_record():
    assert row('茶叶详情：\n\n{"name": "煎茶", "tins": 4}').result_summary() == "煎茶"
