"""Waste in one session: calls that repeat an earlier one, and a tool that fails in the same way again."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from toolview.logs.index import CallRef
from toolview.sessions.log import Log, Outcome


class MeasuredCall(NamedTuple):
    """Calls with equal results have an equal `fingerprint`."""

    ref: CallRef
    tokens: int | None
    result_bytes: int
    fingerprint: int


class Repeat(NamedTuple):
    """All the calls, the first too. Without `is_exact`, they share a failure but not their arguments."""

    calls: list[MeasuredCall]
    is_exact: bool

    @property
    def wasted_tokens(self) -> int:
        return sum(call.tokens or 0 for call in self.calls[1:])


def measure_calls(log: Log) -> list[MeasuredCall]:
    """Measure what a session did itself, and not what it inherited."""
    return [_measured(log, ref, log.load_outcome(ref)) for ref in log.index.calls() if not ref.inherited]


def _measured(log: Log, ref: CallRef, outcome: Outcome) -> MeasuredCall:
    volatile = log.agent and log.agent.volatile_text
    text = volatile.sub("", outcome.text) if volatile else outcome.text
    fingerprint = hash((ref.name, ref.state, text, outcome.other_content))
    return MeasuredCall(ref, outcome.tokens, len(outcome.text.encode(errors="replace")), fingerprint)


def find_repeats(log: Log, calls: list[MeasuredCall]) -> list[Repeat]:
    """Give the repeats, in the order of their first calls."""
    # A result that the log lacks may have been anything.
    answered = [call for call in calls if call.ref.state in ("ok", "error") and call.tokens is not None]
    exact = [Repeat(same, is_exact=True) for same in _identical(log, answered)]
    first_of = {call.ref.position: repeat.calls[0].ref.position for repeat in exact for call in repeat.calls}
    runs = [
        Repeat(run, is_exact=False)
        for run in _runs_of_a_failure(answered)
        if len({first_of.get(call.ref.position, call.ref.position) for call in run}) > 1
    ]
    return sorted([*exact, *runs], key=lambda repeat: repeat.calls[0].ref.position)


def _identical(log: Log, calls: list[MeasuredCall]) -> Iterable[list[MeasuredCall]]:
    by_result: dict[tuple[int, int | None], list[MeasuredCall]] = {}
    for call in calls:
        # A subagent has a context of its own, and has not seen what its parent has.
        by_result.setdefault((call.fingerprint, call.ref.parent_position), []).append(call)
    for same_result in by_result.values():
        by_arguments: dict[str, list[MeasuredCall]] = {}
        for call in same_result if len(same_result) > 1 else ():
            by_arguments.setdefault(_arguments_by_value(log, call.ref), []).append(call)
        yield from (same for same in by_arguments.values() if len(same) > 1)


def _arguments_by_value(log: Log, ref: CallRef) -> str:
    arguments = log.load_arguments(ref)
    with suppress(ValueError, RecursionError):
        return json.dumps(json.loads(arguments), sort_keys=True)
    return arguments


def _runs_of_a_failure(calls: list[MeasuredCall]) -> list[list[MeasuredCall]]:
    """Group the failures that follow each other among the calls of one tool, and read the same."""
    runs: list[list[MeasuredCall]] = []
    latest: dict[tuple[str | None, int | None], list[MeasuredCall]] = {}
    for call in calls:
        tool = call.ref.name, call.ref.parent_position
        run = latest.pop(tool, [])
        if not call.ref.failed:
            continue
        if not run or run[0].fingerprint != call.fingerprint:
            runs.append(run := [])
        run.append(call)
        latest[tool] = run
    return runs
