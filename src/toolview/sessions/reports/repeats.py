"""Waste in one session: calls that repeat an earlier one, and a tool that fails in the same way again."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import reduce
from typing import NamedTuple

from toolview.cards import TerminalCard
from toolview.core.token_estimates import Estimate
from toolview.logs.index import CallRef
from toolview.sessions.log import Log, Outcome
from toolview.sessions.present import present
from toolview.sessions.reports.changes_between import ChangesBetween


class MeasuredCall(NamedTuple):
    """Calls with equal results have an equal `fingerprint`."""

    ref: CallRef
    estimate: Estimate
    result_bytes: int
    fingerprint: int


class Repeat(NamedTuple):
    """All the calls, the first too. The `identical` ones also have the arguments of an earlier call."""

    calls: list[MeasuredCall]
    identical: list[MeasuredCall]

    @property
    def wasted(self) -> Estimate:
        return reduce(Estimate.plus, [call.estimate for call in self.calls[1:]])


def measure_calls(log: Log) -> list[MeasuredCall]:
    """Measure what a session did itself, and not what it inherited."""
    return [_measured(log, ref, log.load_outcome(ref)) for ref in log.index.calls() if not ref.inherited]


def _measured(log: Log, ref: CallRef, outcome: Outcome) -> MeasuredCall:
    volatile = log.agent and log.agent.volatile_text
    text = volatile.sub("", outcome.text) if volatile else outcome.text
    fingerprint = hash((ref.name, ref.state, text, outcome.other_content))
    return MeasuredCall(ref, outcome.estimate, len(outcome.text.encode(errors="replace")), fingerprint)


def find_repeats(log: Log, calls: list[MeasuredCall]) -> list[Repeat]:
    """Give the repeats, in the order of their first calls. No call is wasted in two of them."""
    # A result that the log lacks may have been anything.
    answered = [
        call for call in calls if call.ref.state in ("ok", "error") and call.estimate.tokens is not None
    ]
    changes = ChangesBetween(log)
    exact = list(_split_at_changes(_identical(log, answered), changes))
    copies = {call.ref.position for same in exact for call in same[1:]}
    repeats = [
        Repeat(run, [call for call in run[1:] if call.ref.position in copies])
        for run in _split_at_changes(_runs_of_a_failure(answered), changes)
        if _names_a_cause(log, run[0].ref)
    ]
    in_a_run = {call.ref.position for repeat in repeats for call in repeat.calls[1:]}
    for first, *later in exact:
        if others := [call for call in later if call.ref.position not in in_a_run]:
            repeats.append(Repeat([first, *others], others))
    return sorted(repeats, key=lambda repeat: repeat.calls[0].ref.position)


def _split_at_changes(
    groups: Iterable[list[MeasuredCall]], changes: ChangesBetween
) -> Iterator[list[MeasuredCall]]:
    """Give the stretches of two calls or more between which nothing changed."""
    for first, *later in groups:
        stretches = [[first]]
        for call in later:
            if changes.exist(stretches[-1][-1].ref, call.ref):
                stretches.append([])
            stretches[-1].append(call)
        yield from (stretch for stretch in stretches if len(stretch) > 1)


def _names_a_cause(log: Log, ref: CallRef) -> bool:
    """Say whether a failure has words. Two commands that only exit with 1 need have nothing in common."""
    row = present(log.load_call(ref))
    words = row.card.output if isinstance(row.card, TerminalCard) else row.call.text
    return bool(words and words.strip())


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
