"""A few plain sentences on what a report on tools shows."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from toolview.core.phrases import Say
from toolview.core.token_estimates import Estimate, share_in_words
from toolview.sessions.reports.tool_usage import ORDERS, PlacedCall, Usage, UsageReport
from toolview.sessions.tool_groups import BUILT_IN, NO_SERVER

_MOST_IDLE_SERVERS = 3
_FEWEST_FAILURES = 3
_HIGH_FAILURE_RATE = 0.25
_MOST_WASTED_CALLS = 5


class Finding(NamedTuple):
    text: str
    calls: tuple[PlacedCall, ...] = ()
    """The calls that it is about, all of one session. Of waste, they are the costliest."""
    is_waste: bool = False


def findings_of(report: UsageReport, say: Say) -> list[Finding]:
    groups = report.by_server(ORDERS["definitions"])
    servers = [(server, tools) for server, tools in groups if server.server is not None]
    tools = [tool for _, its_tools in groups for tool in its_tools]
    return [
        *_idle_servers(servers, say),
        *_most_failing([server for server, _ in servers], say),
        *_largest_results(report, tools, say),
        *_waste(report, say),
    ]


class _IdleServer(NamedTuple):
    usage: Usage
    offered_tools: int
    unused_tools: int
    unused_tokens: int


def _idle_servers(servers: list[tuple[Usage, list[Usage]]], say: Say) -> list[Finding]:
    """Name the servers of whose tools at most half were used, with the costliest unused definitions first."""
    idle = []
    for server, tools in servers:
        offered = [tool for tool in tools if tool.measured]
        unused = [tool.definition_tokens for tool in offered if not tool.called]
        # Switching off a server saves nothing where its unused tools are deferred.
        costs_nothing = all(tokens == 0 for tokens in unused)
        if not costs_nothing and 2 * len(unused) >= len(offered):
            idle.append(_IdleServer(server, len(offered), len(unused), sum(filter(None, unused))))
    idle.sort(key=lambda each: (-each.unused_tokens, each.usage.called))
    # Beside a server that wastes ten times as much, one is not worth a line.
    costly = [each for each in idle if 10 * each.unused_tokens >= idle[0].unused_tokens]
    return [_of_an_idle_server(each, say) for each in costly[:_MOST_IDLE_SERVERS]]


def _of_an_idle_server(idle: _IdleServer, say: Say) -> Finding:
    offered, definitions = idle.offered_tools, idle.usage.definitions
    facts = [say("{n} tool|{n} tools", n=offered)]
    if definitions.tokens:
        facts.append(say("{about} tokens in each request", about=definitions.in_words(say)))
    used = offered - idle.unused_tools
    facts.append(say("{n} of them used", n=used) if used else say("none of them used"))
    return Finding(f"{idle.usage.group}: {', '.join(facts)}")


def _most_failing(servers: list[Usage], say: Say) -> Iterator[Finding]:
    failing = [
        each for each in servers if each.failed >= max(_FEWEST_FAILURES, _HIGH_FAILURE_RATE * each.called)
    ]
    if worst := max(failing, key=lambda server: server.failed, default=None):
        yield Finding(
            say(
                "{server}: {failed} of {n} calls failed",
                server=worst.group,
                failed=worst.failed,
                n=worst.called,
            )
        )


def _largest_results(report: UsageReport, tools: list[Usage], say: Say) -> Iterator[Finding]:
    if report.largest is None:
        return
    call = report.largest.call
    most = max(tools, key=lambda tool: tool.result_tokens or 0)
    if most.called > 1:
        yield Finding(
            say(
                "{tool}: {about} tokens in {n} calls, {share} of all results",
                tool=_name(most.group, most.tool, say),
                about=most.results.in_words(say),
                n=most.called,
                share=share_in_words((most.result_tokens or 0) / report.all_result_tokens),
            )
        )
    text = say(
        "The largest result is call {number}, {tool}: {about} tokens",
        number=str(call.number),
        tool=_name(call.group, call.label.tool, say),
        about=call.estimate.in_words(say),
    )
    yield Finding(text, (report.largest,))


def _waste(report: UsageReport, say: Say) -> Iterator[Finding]:
    if repeats := report.repeats:
        what = say(
            "{n} call only repeats an earlier one|{n} calls only repeat earlier ones",
            n=len(repeats),
        )
        yield _with_its_cost(what, repeats, say)
    if failures := report.repeated_failures:
        what = say(
            "{n} call failed as an earlier one had|{n} calls failed as earlier ones had", n=len(failures)
        )
        yield _with_its_cost(what, failures, say)


def _with_its_cost(what: str, calls: list[PlacedCall], say: Say) -> Finding:
    by_tool: Counter[str] = Counter()
    for placed in calls:
        by_tool[_name(placed.call.group, placed.call.label.tool, say)] += placed.tokens
    [(costliest, _)] = by_tool.most_common(1)
    total = reduce(Estimate.plus, [placed.call.estimate for placed in calls])
    cost = say("{about} tokens", about=total.in_words(say))
    where = say("most in {tool}", tool=costliest) if len(by_tool) > 1 else say("in {tool}", tool=costliest)
    return Finding(f"{what}: {cost}, {where}", _costliest_of_one_session(calls), is_waste=True)


def _costliest_of_one_session(calls: list[PlacedCall]) -> tuple[PlacedCall, ...]:
    by_session: Counter[int] = Counter()
    for placed in calls:
        by_session[placed.session] += placed.tokens
    [(session, _)] = by_session.most_common(1)
    its_calls = sorted((each for each in calls if each.session == session), key=lambda each: -each.tokens)
    return tuple(sorted(its_calls[:_MOST_WASTED_CALLS], key=lambda each: each.call.number))


def _name(group: str, tool: str | None, say: Say) -> str:
    name = tool or say("unknown tool")
    return name if group in (BUILT_IN, NO_SERVER) else f"{group} {name}"
