"""A long output shows its end first, where the end says how the run went."""

import json

import pytest

from tests.kit.results import in_html, in_terminal, row
from toolview.render.html.rows import draw_row


def steps(count):
    return "".join(f"step {n} of the build\n" for n in range(count))


def command(output, code):
    result = json.dumps({"stdout": output, "stderr": "", "return_code": code})
    return row(result, "mcp__any__run_command", {"command": "make"})


@pytest.mark.parametrize("count", [20, 23, 300])
def test_a_verdict_is_on_the_first_screen(count):
    shown = in_terminal(row(steps(count) + "1 failed, 2 passed in 0.04s"), limit=20)
    assert "step 0 " in shown
    assert f"+ {count - 18} lines in between" in shown
    assert shown.rstrip().endswith("1 failed, 2 passed in 0.04s")


def test_a_failed_command_shows_its_end_and_another_its_start():
    assert "step 99 " in in_terminal(command(steps(100), 2), limit=20)
    shown = in_terminal(command(steps(100), 0), limit=20)
    assert "step 19 " in shown
    assert "step 99 " not in shown


def test_a_log_whose_errors_come_late_shows_them():
    lines = [f"2026-03-28 09:11:{n:02} INFO served /teas/{n}" for n in range(50)]
    log = "\n".join([*lines, "2026-03-28 09:12:00 ERROR out of memory"])
    assert "out of memory" in in_terminal(row(log, "mcp__any__get_logs"), limit=20)


def test_the_lines_in_between_keep_their_place():
    found = command(steps(60) + "FAILED", 1)
    for whole in (in_terminal(found), in_html(found), draw_row(found)["html"]):
        places = [whole.index(f"step {n} of") for n in range(60)]
        assert places == sorted(places)


def test_a_fold_that_is_cut_says_so():
    drawn = draw_row(command(steps(500), 1))
    assert drawn["more"]
    assert "Cut by this display." in drawn["html"]


def test_a_commands_row_gives_its_verdict():
    found = command(steps(3) + "=== 1 failed, 2 passed in 0.04s ===\n", 1)
    assert found.result_summary() == "exit 1 · 1 failed, 2 passed in 0.04s"
