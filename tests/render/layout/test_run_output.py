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
    assert drawn["html"].index("… 381 left out") < drawn["html"].index("step 383 ")


def test_a_commands_row_gives_its_verdict():
    found = command(steps(3) + "=== 1 failed, 2 passed in 0.04s ===\n", 1)
    assert found.result_summary() == "exit 1 · 1 failed, 2 passed in 0.04s"


@pytest.mark.parametrize(
    ("last_line", "code"),
    [
        ("3 failed attempts lock the account", 0),
        ("ERROR: disk full", 0),
        ("BUILD INSTRUCTIONS", 0),
        ("OK", 1),
    ],
)
def test_a_line_of_content_is_no_commands_verdict(last_line, code):
    assert command(steps(3) + last_line, code).result_summary() == f"exit {code}"


def test_a_compilers_first_error_stays_in_sight():
    output = steps(2) + "cart.c:3:1: error: unknown type name\n" + "cart.c:9:1: note: here\n" * 40
    assert "unknown type name" in in_terminal(command(output, 1), limit=20)


def test_blank_lines_after_a_verdict_do_not_fold_it():
    assert "│ FAILED" in in_terminal(command(steps(60) + "FAILED" + "\n" * 20, 1), limit=20)


def test_an_output_whose_ends_do_not_fit_is_counted_whole():
    shown = in_terminal(command("x" * 9000 + "\n" + steps(60) + "FAILED", 1), limit=20)
    assert "Showing 1 of 62 lines." in shown


def test_a_colour_goes_on_after_the_fold():
    drawn = draw_row(command(steps(10) + "\x1b[31m" + steps(30), 1))["html"]
    assert drawn.count("tv-red") == 30


def test_a_build_whose_log_stands_among_other_lines_shows_its_end():
    log = "".join(f"[INFO] Compiling module {n}\n" for n in range(20))
    shown = in_terminal(row(steps(12) + log + "Archiving\nFinished: FAILURE"), limit=20)
    assert shown.rstrip().endswith("Finished: FAILURE")


def test_a_cut_after_a_fold_counts_the_folded_lines():
    log = "".join(f"2026-03-28 09:11:00 INFO served /teas/{n}\n" for n in range(400))
    text = f"Logs of the shop:\n\n{log}2026-03-28 09:12:00 ERROR out of memory\n\n(end of log)"
    assert "of 403 lines" in in_terminal(row(text), limit=20)


def test_an_error_in_a_tests_name_is_no_compilers():
    output = "✓ handles error: bad input\n" + steps(40) + "Tests: 1 failed\nRan all test suites."
    assert "Tests: 1 failed" in in_terminal(command(output, 1), limit=20)
