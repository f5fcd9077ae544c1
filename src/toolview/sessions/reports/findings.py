"""A few plain sentences on what a report on tools shows."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from toolview.core.phrases import Say
from toolview.core.token_estimates import estimate_in_words
from toolview.sessions.reports.tool_usage import ORDERS, PlacedCall, Usage, UsageReport, UsedCall
from toolview.sessions.tool_groups import BUILT_IN, NO_SERVER

_MOST_IDLE_SERVERS = 3
_FEWEST_FAILURES = 3
_HIGH_FAILURE_RATE = 0.25


class Finding(NamedTuple):
    text: str
    call: PlacedCall | None = None
    """The one call that it is about."""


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
    unused_tools: int
    unused_tokens: int


def _idle_servers(servers: list[tuple[Usage, list[Usage]]], say: Say) -> list[Finding]:
    """Name the servers of whose tools at most half were used, with the costliest unused definitions first."""
    idle = []
    for server, tools in servers:
        unused = [tool for tool in tools if tool.offered and not tool.called]
        if unused and 2 * len(unused) >= (server.offered or 0):
            idle.append(_IdleServer(server, len(unused), sum(tool.definition_tokens or 0 for tool in unused)))
    idle.sort(key=lambda each: (-each.unused_tokens, each.usage.called))
    # Beside a server that wastes ten times as much, one is not worth a line.
    costly = [each for each in idle if 10 * each.unused_tokens >= idle[0].unused_tokens]
    return [_of_an_idle_server(each, say) for each in costly[:_MOST_IDLE_SERVERS]]


def _of_an_idle_server(idle: _IdleServer, say: Say) -> Finding:
    offered, tokens = idle.usage.offered or 0, idle.usage.definition_tokens
    facts = [say("{n} tool|{n} tools", n=offered)]
    if tokens:
        facts.append(say("{about} tokens in each request", about=estimate_in_words(tokens)))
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
                about=estimate_in_words(most.result_tokens),
                n=most.called,
                share=f"{(most.result_tokens or 0) / report.all_result_tokens:.0%}",
            )
        )
    text = say(
        "The largest result is call {number}, {tool}: {about} tokens",
        number=str(call.number),
        tool=_name(call.group, call.label.tool, say),
        about=estimate_in_words(call.tokens),
    )
    yield Finding(text, report.largest)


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


def _with_its_cost(what: str, calls: list[UsedCall], say: Say) -> Finding:
    tokens: Counter[str] = Counter()
    for call in calls:
        tokens[_name(call.group, call.label.tool, say)] += call.tokens or 0
    [(costliest, _)] = tokens.most_common(1)
    cost = say("{about} tokens", about=estimate_in_words(tokens.total()))
    where = say("most in {tool}", tool=costliest) if len(tokens) > 1 else say("in {tool}", tool=costliest)
    return Finding(f"{what}: {cost}, {where}")


def _name(group: str, tool: str | None, say: Say) -> str:
    name = tool or say("unknown tool")
    return name if group in (BUILT_IN, NO_SERVER) else f"{group} {name}"
