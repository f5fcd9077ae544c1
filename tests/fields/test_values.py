"""What a single value is, and how it reads."""

from decimal import Decimal

import pytest

from toolview.core.exact_json import Number
from toolview.fields.amounts import amount_of
from toolview.fields.field import Field
from toolview.fields.readable_forms import in_words, readable_form


@pytest.mark.parametrize(
    ("value", "size"),
    [
        ("-5.5", "-5.5"),
        ("$12,000.00", "12000"),
        ("-$3", "-3"),
        ("1.5 MB", "1500000"),
        ("80.25 EUR", "80.25"),
        (Number("9007199254740993"), "9007199254740993"),
        *((no_amount, None) for no_amount in ("N/A", "12,34", "3 teas", "1.2.3", True, None, Number("NaN"))),
    ],
)
def test_an_amount_is_exact(value, size):
    assert amount_of(value) == (size and Decimal(size))


def read(key, *values):
    form = readable_form(Field((key,), list(values)))
    return [form(value) for value in values]


@pytest.mark.parametrize(
    "epoch", [1774690000, "1774690000.100200", 1774690000100, 1774690000100200, "1774690000100200300"]
)
def test_an_epoch_of_any_precision_reads_as_utc(epoch):
    assert read("created_at", epoch) == ["2026-03-28 09:26 UTC"]


@pytest.mark.parametrize("key", ["id", "size", "phone", "population", "last_id", "updated_count"])
def test_a_large_number_is_no_time_unless_its_name_says_so(key):
    assert read(key, 1774690000) == [None]


def test_a_time_keeps_its_zone_and_gets_none_that_it_lacks():
    assert read("t", "2026-03-28T09:10:00+01:00", "2026-03-28T10:10:00", "2026-03-28") == [
        "2026-03-28 09:10 +01:00",
        "2026-03-28 10:10",
        None,
    ]


def test_values_that_differ_still_do():
    assert read("ts", 1774690000, 1774690001) == ["2026-03-28 09:26:40 UTC", "2026-03-28 09:26:41 UTC"]
    assert read("sha", "a" * 40, "b" * 40) == ["aaaaaaa", "bbbbbbb"]
    assert read("sha", "a" * 40, "a" * 39 + "b") == [None, None]


def test_a_cut_number_says_so():
    assert read("rate", Number("1.4833333333333334"), Number("0.000012345678912345"), Number("4.45")) == [
        "1.4833…",
        "0.00001234…",
        None,
    ]


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ({"id": 1, "login": "mei"}, "mei"),
        ([{"name": "bug"}, {"name": "cart"}], "bug, cart"),
        ([{"key": "env", "value": "prod"}], "env: prod"),
        ({"value": "Tea of the week", "last_set": 1}, "Tea of the week"),
        ({"value": "12", "unit": "kg"}, "12 kg"),
        ({"id": 1, "firstName": "Mei", "lastName": "Lin", "email": "m@a.example"}, "Mei Lin"),
        ({"from": "now-6h", "to": "now"}, "from: now-6h, to: now"),
    ],
)
def test_a_nested_value_reads_without_json(value, words):
    assert in_words(value) == words
