import pytest

from toolview.cards import TableCard


@pytest.mark.parametrize("number", ["-20", "+1.5e3", "-$3.50", "-3%", -7])
def test_a_number_is_never_guarded_as_a_formula(number):
    assert TableCard(["n"], [[number], ["N/A"]]).to_csv().split() == ["n", str(number), "N/A"]


@pytest.mark.parametrize("formula", ["=1+1", "-1+A1", "+cmd|x!A0", "@SUM(A1)", "-"])
def test_a_formula_is_guarded_also_behind_an_escape_sequence(formula):
    table = TableCard(["n"], [[formula], [f"\x1b[31m{formula}"]])
    assert table.to_csv().split() == ["n", f"'{formula}", f"'{formula}"]


def test_no_control_byte_is_left():
    assert TableCard(["n"], [["a\x1b\x07\x9bb"]]).to_csv() == "n\r\na\ufffd\ufffd\ufffdb\r\n"
