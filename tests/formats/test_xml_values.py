"""XML that holds data becomes the values that it would be in JSON."""

import pytest

from tests.kit.results import in_terminal, row
from toolview.core import exact_json
from toolview.formats import xml_values

FEED = """<?xml version="1.0" encoding="ISO-8859-1"?>
<shelf xmlns="https://tea.example/ns">
  <teas code="007"><name><![CDATA[Thé <vert>]]></name><tins>4</tins></teas>
  <teas code="008"><name>Assam &amp; milk</name><tins>9</tins></teas>
</shelf>"""


def test_attributes_words_and_repeated_elements():
    value = xml_values.parse('<a n="1">x</a><a n="2"/><b><c>2.50</c><d/></b>')
    assert exact_json.to_python(value) == {"a": [{"n": 1, "text": "x"}, {"n": 2}], "b": {"c": 2.5, "d": ""}}


def test_a_list_of_records_is_a_table():
    found = row(FEED)
    assert found.result_summary() == "2 teas"
    assert found.card.to_records()[0] == {"code": "007", "name": "Thé <vert>", "tins": 4}
    assert "Assam & milk" in in_terminal(found)


def test_a_file_that_is_read_stays_a_file():
    assert row(FEED, "mcp__any__read_file", {"path": "shelf.xml"}).card.tag == "read"


@pytest.mark.parametrize(
    "text",
    [
        "<a>",
        "words",
        "<a/></root><root><a/>",
        "<a/> and words",
        '<a text="x">y</a>',
        '<a b="1"><b>2</b></a>',
        "<a>&unknown;</a>",
        "<a>\ud800</a>",
        "<a>" * 500 + "</a>" * 500,
    ],
    ids=range(9),
)
def test_what_a_value_would_lose_or_is_no_xml_is_refused(text):
    with pytest.raises(ValueError):
        xml_values.parse(text)
