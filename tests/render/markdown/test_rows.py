"""A row as Markdown."""

import pytest

from tests.kit.logs import call, fixture, read_log
from toolview import present
from toolview.render.markdown.rows import row_markdown


@pytest.mark.parametrize("name", ["mcp__a__b", "bash"])
def test_markdown_keeps_each_line_of_a_text_with_bare_carriage_returns(name):
    written = row_markdown(present(call(name, {"command": "cat a"}, "one\rtwo\rthree\n")), 200)
    assert "one\ntwo\nthree" in written


def test_every_card_has_its_markdown():
    text = "".join(row_markdown(present(each), 200) for each in read_log(fixture("builtin"))[0])
    for part in (
        "```py\n15  def net(",
        "+ VAT = 0.19",
        "- [x] Find the fault",
        "Image, not included",
        "Continue with offset=20",
    ):
        assert part in text
    table = row_markdown(present(call("mcp__a__b", text='[{"a": 1.10, "b": "x|y"}]')), 200)
    assert "| a | b |\n| --: | --- |\n| 1.10 | x\\|y |" in table
