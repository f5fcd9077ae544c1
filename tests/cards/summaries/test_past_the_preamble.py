"""A row passes over what only announces the answer, and over nothing else."""

import json

import pytest

from tests.kit.results import row

FILLER = "\n\nThe leaves are steamed, rolled and dried, and then rest for a few weeks in a cool room."


def summary(result):
    return row(result if isinstance(result, str) else json.dumps(result)).result_summary()


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ("## Task Details\n\n### Steam the leaves" + FILLER, "Steam the leaves"),
        ("# Query Results\n\n## No Matching Results" + FILLER, "No Matching Results"),
        ("# Sencha\n\n## History" + FILLER, "Sencha"),
        ("**Index**\n\n**Files:** 7\n**Nodes:** 29" + FILLER, "Index · Files: 7 · Nodes: 29"),
        ("Note ID: kf9ac8b2c12202f581f\n  Archived: false\n  Title: Winter teas" + FILLER, "Winter teas"),
        ("```go\npackage main\n\nfunc main() {}\n```", "3 lines · go"),
        (
            {"status": "success", "is_valid": False, "message": "Shape validation completed successfully"},
            "is_valid: false",
        ),
        ({"status": "success", "area": 12, "message": "Area calculated successfully"}, "area: 12"),
        ({"area": 12, "message": "Area saved successfully"}, "Area saved successfully"),
        ({"events": [], "next_token": None, "query_params": {"name": "Brew"}}, "no results"),
        (
            {"publishedIds": ["a10b5b7691bed6dd2481943f"], "errors": []},
            "publishedIds: a10b5b7691bed6dd2481943f",
        ),
        ({}, "an empty object"),
    ],
)
def test_a_row_gives_the_answer(result, expected):
    assert summary(result) == expected
