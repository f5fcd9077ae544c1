"""The row and the card of a script, and of a wait for one."""

from msgspec import structs

from toolview.agents.codex import truncated_json
from toolview.agents.codex.script_output import CommandResult, command_result, only_result, printed_in
from toolview.agents.codex.script_source import Script, read_script
from toolview.agents.codex.scripts import SCRIPT_TOOLS
from toolview.agents.codex.shell_output import without_warning
from toolview.agents.codex.truncation import DIALECT
from toolview.agents.shared_views import facts_of
from toolview.cards import Block, Card, CardBlock, TerminalCard
from toolview.core import exact_json
from toolview.core.model import Call, Content, Result, Text
from toolview.logs import mcp_content
from toolview.logs.records import exact_members
from toolview.shapes.assembly import assemble
from toolview.shapes.result import as_written


def title(call: Call) -> str | None:
    return call.subject if call.name == "wait" else _script_of(call).describe(call.subject)


def view(call: Call) -> Card:
    """Draw what a script printed, without Codex's heading."""
    assert call.result is not None
    status, content = printed_in(call.result.content)
    if not content and "cell ID" in status:
        content = [Text(status)]
    elif not _has_command_events(call) and (card := _commands_view(call, content)):
        return card
    return _as_printed(call, content)


def commands_of(call: Call) -> list[TerminalCard] | None:
    """Give the commands that only a script's source tells of. None for a call that is no script.

    A script that polls a command, and a wait, give the status that they have learnt, with no command.
    """
    if call.name not in SCRIPT_TOOLS:
        return None
    if _has_command_events(call) or call.state == "denied":
        return []
    script = _script_of(call)
    commands = [use.command for use in script.uses if use.runs_once and use.command and call.name == "exec"]
    if call.result and (result := only_result(script, printed_in(call.result.content))):
        return [_terminal(commands[0] if commands else "", result)]
    return [TerminalCard(command, "") for command in commands]


def _script_of(call: Call) -> Script:
    return read_script(call.string_argument("input") or facts_of(call).get("script") or "")


def _has_command_events(call: Call) -> bool:
    return facts_of(call).get("has_command_events") is True


def _commands_view(call: Call, content: list[Content]) -> Card | None:
    """Draw the results of commands as terminals. Of several commands, nothing tells which is whose."""
    script = _script_of(call)
    use = script.only_shell_use
    command = (use.command or call.subject or "") if use else ""
    cards: list[TerminalCard | None] = [None] * len(content)
    if use and script.prints_output:
        if call.state == "ok" and content and isinstance(content[0], Text):
            cards[0] = TerminalCard(command, without_warning(content[0].text))
    elif any(each.is_shell for each in script.uses):
        results = map(command_result, content)
        cards = [_terminal(command, result) if result else None for result in results]
    if not any(cards):
        return None
    fields = {"chars": use.arguments["chars"]} if use and use.arguments.get("chars") else {}
    blocks: list[Block] = []
    for item, card in zip(content, cards, strict=True):
        if card is None and not isinstance(item, Text):
            # An image is found by its place in the whole result.
            return None
        drawn = _with_cut(structs.replace(card, fields=fields)) if card else _as_printed(call, [item])
        blocks.append(CardBlock.of(drawn))
    return assemble(blocks)


def _terminal(command: str, result: CommandResult) -> TerminalCard:
    note = None if result.session_id is None else f"Process running with session ID {result.session_id}"
    return TerminalCard(command, without_warning(result.output), result.exit_code, note=note)


def _with_cut(card: TerminalCard) -> TerminalCard:
    shortened = DIALECT.find_cut(card.output)
    return card.with_cut(shortened.cut) if shortened else card


def _as_printed(call: Call, content: list[Content]) -> Card:
    shown: list[Content] = []
    for item in content:
        shown += _unpacked(item.text) if isinstance(item, Text) else [item]
    return as_written(structs.replace(call, result=Result(tuple(shown))), DIALECT)


def _unpacked(text: str) -> list[Content]:
    text = without_warning(text)
    # A script that prints an MCP result prints it as JSON.
    result = exact_members(text.encode()) if text.startswith('{"content":[{"type":') else {}
    if not result:
        return [Text(truncated_json.text_in(text))] if text else []
    content = mcp_content.content_of(result.pop("content"))
    return [*content, Text(exact_json.dumps(result))] if any(result.values()) else [*content]
