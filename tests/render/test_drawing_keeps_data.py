"""Drawing changes no data, on any surface."""

import json
import re

import pytest

from tests.kit.results import in_html, in_terminal, row
from toolview.render.html.rows import draw_row

SURFACES = pytest.mark.parametrize(
    "drawn", [in_html, lambda found: in_terminal(found, 200)], ids=["html", "terminal"]
)


@SURFACES
@pytest.mark.parametrize(
    "line",
    [
        "accept:*/* and */*",
        "pkg/__init__.py holds __all__ and _private_",
        "a*b*c, **/*.py, 2 ** 8 ** 2",
        "pattern *test*",
        r"C:\*.txt &amp; \_",
        "[1]: https://a.example/source",
        "[local](docs) <b>x</b> ~~y~~",
        "4. fourth\n9. ninth",
        "first\n        deeper\n  shallower",
    ],
)
def test_markdown_keeps_every_character_of_data(drawn, line):
    assert line in drawn(row(f"## Notes\n{line}")).replace("│ ", "")


@SURFACES
def test_a_surplus_cell_survives(drawn):
    assert "surplus" in drawn(row("| a | b |\n|---|---|\n| 1 | 2 | surplus |"))


@SURFACES
def test_a_bare_carriage_return_hides_no_line(drawn):
    assert "one\ntwo\nthree" in drawn(row("one\rtwo\rthree")).replace("│ ", "")


def test_a_quote_in_tsv_joins_no_rows():
    assert [cells[1] for cells in row('id\tsize\n1\t"big\n2\tmid\n3\t9"').card.rows] == ['"big', "mid", '9"']


def test_marks_are_drawn_in_prose():
    page = draw_row(row("## Tea\nIt is *very* hot, so use **soft** `water` from [here](https://a.example)."))[
        "html"
    ]
    assert re.findall(r"<(em|strong|code|a)\b.*?>(.*?)<", page) == [
        ("em", "very"),
        ("strong", "soft"),
        ("code", "water"),
        ("a", "here"),
    ]


ISSUES = [
    {
        "id": 90 + n,
        "node_id": f"I_kwDOAAAVbug000000{n}",
        "url": f"https://api.a.example/{n}",
        "user": {"id": n, "login": f"mei{n}"},
        "state": "open",
    }
    | {"title": f"Leak {n}", "body": "drip " * 100 + str(n)}
    for n in range(2)
]


def test_a_table_shows_its_telling_columns_first_and_folds_the_plumbing():
    found = row(json.dumps({"items": ISSUES, "took": 3}))
    page = draw_row(found)["html"]
    headings = re.findall(r"<th ([^>]*)>(?:<[^>]*>)*(\w+)", page)
    assert found.card.columns == list(ISSUES[0])
    assert [name for marks, name in headings if "tv-spare" not in marks] == ["id", "title", "state", "user"]
    assert [name for marks, name in headings if "tv-spare" in marks] == ["node_id", "url", "body"]
    assert (
        'tv-name">mei0<' in page and 'class="tv-long"' in page and page.index("took") > page.index("</table>")
    )


def test_a_terminal_names_its_folds_and_opens_them_when_whole():
    found = row(json.dumps(ISSUES))
    short, whole = in_terminal(found, 120, limit=20), in_terminal(found, 400)
    assert (
        "+ 3 more columns: node_id, url, body" in short and "login" not in short and short.count("drip") < 100
    )
    assert "https://api.a.example/0" in whole and "login" in whole and whole.count("drip") == 200
