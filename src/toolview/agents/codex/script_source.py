"""What a script's source says of the tools that it calls. Only a literal is taken as an argument."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from toolview.agents.codex.javascript import list_at, nesting_of, string_of, tokens_of

_BRANCHES = frozenset(("if", "else", "for", "while", "do", "switch", "catch", "function", "=>"))
_CHOICES = frozenset(("?", "&&", "||", "??"))
_ENDINGS = frozenset(("return", "throw", "exit"))
_STATEMENT_STARTS = frozenset((";", "const", "let", "var"))
_MOST_CALLS = 200


class ToolUse(NamedTuple):
    """`runs_once` is false in a branch, a loop or a function, and after the script may have ended."""

    tool: str
    arguments: dict[str, str]
    runs_once: bool

    @property
    def command(self) -> str | None:
        if self.tool == "exec_command":
            return self.arguments.get("cmd")
        return self.arguments.get("command") if self.tool == "shell_command" else None

    @property
    def is_shell(self) -> bool:
        return self.tool in ("exec_command", "shell_command", "write_stdin")


class Script(NamedTuple):
    """`prints_output` says that it is one call whose `output` is printed first, as it is."""

    uses: list[ToolUse]
    prints_output: bool

    @property
    def only_shell_use(self) -> ToolUse | None:
        """The call that any command's result must come from, if there is no other."""
        uses = [use for use in self.uses if use.is_shell]
        return uses[0] if len(uses) == 1 and uses[0].runs_once else None

    def describe(self, polled: str | None = None) -> str:
        """Name each call by its command, or else by its tool. `polled` is the command that a poll is for."""
        names = (use.command or (use.tool == "write_stdin" and polled) or use.tool for use in self.uses)
        return ", ".join(dict.fromkeys(names))


@lru_cache(maxsize=8)
def read_script(source: str) -> Script:
    tokens = tokens_of(source)
    uses = list(_uses(tokens))
    return Script(uses, len(uses) == 1 and _prints_output(tokens))


def _uses(tokens: list[str]) -> Iterator[ToolUse]:
    depth = found = 0
    is_in_a_branch = may_have_ended = False
    for index, token in enumerate(tokens):
        if depth == 0 and token in _STATEMENT_STARTS:
            is_in_a_branch = False
        is_in_a_branch |= token in _BRANCHES or token in _CHOICES
        may_have_ended |= token in _ENDINGS
        depth += nesting_of(token)
        if token == "tools" and tokens[index - 1 : index] != ["."] and (named := _tool_at(tokens, index + 1)):
            tool, after = named
            is_called = tokens[after : after + 1] == ["("]
            found += 1
            # Each call may have to be followed to the end of the script.
            arguments = _literal_arguments(tokens, after) if is_called and found <= _MOST_CALLS else {}
            yield ToolUse(tool, arguments, is_called and not (is_in_a_branch or may_have_ended))


def _tool_at(tokens: list[str], index: int) -> tuple[str, int] | None:
    """Read `.name` or `["name"]`, and give the index after it."""
    match tokens[index : index + 3]:
        case [".", name, *_]:
            return name, index + 2
        case ["[", quoted, "]"] if name := string_of([quoted]) or "":
            return name, index + 3
    return None


def _literal_arguments(tokens: list[str], opening: int) -> dict[str, str]:
    """Give the members of a call's one object that are strings or integers."""
    given, _ = list_at(tokens, opening)
    if len(given) != 1 or given[0][0] != "{":
        return {}
    members, end = list_at(given[0], 0)
    if end != len(given[0]):
        return {}
    arguments: dict[str, str] = {}
    for key, *rest in members:
        if key in ("...", "["):
            # A spread or a computed key may replace any member before it.
            arguments.clear()
            continue
        name = string_of([key]) or key
        arguments.pop(name, None)
        if (value := _literal(tokens, rest[1:] if rest else [key])) is not None:
            arguments[name] = value
    return arguments


def _literal(tokens: list[str], expression: list[str]) -> str | None:
    if len(expression) == 1 and expression[0].isdecimal():
        return expression[0]
    if len(expression) == 1 and expression[0].isidentifier():
        return _constant(tokens, expression[0])
    return string_of(expression)


def _constant(tokens: list[str], name: str) -> str | None:
    """Read `const name = "literal";`, if the name is used only once, and so cannot mean anything else."""
    places = [index for index, token in enumerate(tokens) if token == name]
    mentions = [index for index in places if not _is_a_key(tokens, index)]
    if len(mentions) != 2 or tokens[mentions[0] - 1 : mentions[0] + 2] != ["const", name, "="]:
        return None
    rest = tokens[mentions[0] + 2 :]
    return string_of(rest[: rest.index(";")]) if ";" in rest else None


def _is_a_key(tokens: list[str], index: int) -> bool:
    return tokens[index - 1] in ("{", ",") and tokens[index + 1 : index + 2] == [":"]


def _prints_output(tokens: list[str]) -> bool:
    """Recognise a start such as `const r = await tools.exec_command({…}); text(r.output)`."""
    match tokens[:8]:
        case ["const" | "let", name, "=", "await", "tools", ".", _, "("]:
            rest = [token for token in tokens[list_at(tokens, 7)[1] :] if token != ";"]
            return rest[:6] == ["text", "(", name, ".", "output", ")"]
    return False
