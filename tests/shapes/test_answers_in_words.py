"""Answers in sentences, and what servers put around them."""

import json

import pytest

from tests.kit.results import in_terminal, kind, main_card, row

TABLE = "| Tea | Months |\n|---|---|\n| Sencha | 6 |\n| Assam | 24 |"
ANSWER = "Black tea keeps longer than green[1]."


def first_screen(text):
    return in_terminal(row(text), 120, limit=20).partition("\n")[2]


def response(status, body):
    headers = json.dumps({"content-length": "31", "location": "/teas/7"}, indent=2)
    return (
        f"Method: GET\nStatus: {status}\n\nResponse Headers:\n{headers}\n\nResponse Body:\n{json.dumps(body)}"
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
        (response("200 OK", [{"tea": "Sencha"}, {"tea": "Assam"}]), "2 rows"),
    ],
)
def test_the_row_is_the_answer(text, summary):
    assert row(text).result_summary() == summary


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
    assert "/teas/7" not in first_screen(response("200 OK", {"tea": "Sencha"}))
    assert "/teas/7" in first_screen(response("301 Moved", {"tea": "Sencha"}))


def test_an_error_between_stock_tags_looks_failed():
    assert row("<result>\nError: no such tea\n</result>").looks_failed


def test_escaped_line_ends_end_lines():
    assert row(r"Stock\nSencha 4\nAssam 9").card.words == "Stock\nSencha 4\nAssam 9"


@pytest.mark.parametrize(
    "text", [r"Saved to C:\new\notes\names.txt", r"It is 'A\nB\nC'", r"Split on \n here"]
)
def test_a_backslash_that_is_meant_stays(text):
    assert row(text).card.words == text


def test_a_link_in_parentheses_is_markdown():
    assert kind("Use 70 °C ([tea.example](https://tea.example/brew)).") == "markdown"


def test_headings_over_the_same_indented_labels_are_rows():
    shelves = "".join(
        f"{name}:\n  Tins: 4\n  Kind: loose\n\n" for name in ("Top shelf", "Low shelf", "Cellar")
    )
    assert len(main_card(row(f"Stock by place:\n\n{shelves}")).rows) == 3
    assert kind(f"{shelves}2nd cellar:\n  Tins: 1\n  Kind: bags") == "text"
