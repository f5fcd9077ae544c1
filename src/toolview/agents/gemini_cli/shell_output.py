"""The text of `run_shell_command`: the output, then one fact a line."""

import re

from toolview.cards import TerminalCard

ENDED_EARLY = re.compile(
    r"(?P<cause>Command was (?:automatically )?cancelled .{1,200}?\.) "
    r"(?:There was no|Below is the) output .*\n?"
)

_FACT = re.compile(r"(Error|Exit Code|Signal|Background PIDs|Process Group PGID): (.*)")
# Older versions repeat the call, and state every fact, if only as "(none)".
_OLD_HEADING = re.compile(r"Command: (?s:.*?)\nDirectory: .*\n(?=Output: )")
_CODE = re.compile(r"-?\d{1,10}")


def from_text(command: str, text: str, shown: str | None) -> TerminalCard | None:
    """Read a finished command. What the user was `shown` tells the command's last lines from the facts."""
    if early := ENDED_EARLY.match(text):
        return TerminalCard(command, text[early.end() :], note=early["cause"])
    # In debug mode, the user is shown the same text as the model.
    shown = None if shown == text else shown
    if heading := _OLD_HEADING.match(text):
        text = text[heading.end() :]
    facts: dict[str, str] = {}
    output, _, last = text.rpartition("\n")
    while (
        (fact := _FACT.fullmatch(last)) and fact[1] not in facts and not (shown or "").endswith(f"\n{last}")
    ):
        facts[fact[1]], text = fact[2], output
        output, _, last = text.rpartition("\n")
    if not facts:
        return None
    stated = facts.pop("Exit Code", "")
    signal: str | None = facts.pop("Signal", None)
    if signal == "(none)":
        signal = None
    code = int(stated) if _CODE.fullmatch(stated) else None
    # Only a code other than 0 is stated.
    if not stated and signal is None and "Error" not in facts and text.startswith("Output: "):
        code = 0
    output = "" if text == "Output: (empty)" else text.removeprefix("Output: ")
    fields = {name: value for name, value in facts.items() if value != "(none)"}
    return TerminalCard(command, output, code, signal, fields=fields)
