from pathlib import Path

from benchmarks.masking import figures


def test_the_docs_state_the_figures_that_the_sets_give():
    page = (Path(__file__).parents[2] / "docs" / "reference" / "masking.md").read_text(encoding="utf-8")
    assert "\n".join(figure.as_a_row() for figure in figures()) in page
