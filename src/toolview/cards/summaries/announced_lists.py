"""How many items follow a line such as "Mapped pages:", for a row."""

import re

from toolview.cards.summaries.statements import opening_statement
from toolview.cards.summaries.text_lines import (
    MOST_OPENING_LINES,
    READ_CHARACTERS,
    SUMMARY_WIDTH,
    states_a_count,
    without_markup,
)
from toolview.cards.summaries.text_lists import HEADING_OF_MANY
from toolview.core.phrases import Say
from toolview.core.text import one_line

# "[3] ", "3. " or a bullet
_ITEM = re.compile(r"^(?:\[?(\d{1,6})[\].)]|[-*•]) ", re.MULTILINE)
# "- Owner: Mei" or "- Memory (GB): 12", but neither "- 2027-01-01: New Year" nor "- Roadmap (ID: 7)"
_FIELD = re.compile(r"\S+ (?!\d)(?:[^(:]|\([^():]*+\)|:(?! ))*+: ")
_COUNTED_ITEM = re.compile(r": \d+ [a-z]")
_LIST_WORD = re.compile(r"\b(?:results|matches|items|found|list)\b.*:$", re.IGNORECASE)
# "Groups in realm staff:"
_THINGS_OF_A_PLACE = re.compile(r"(?:\w+ )?\w+[^\Wsui]s(?: (?:in|for|of|on) .+)?:")
# A number, unless it is a year in parentheses
_HAS_A_COUNT = re.compile(r"(?<!\S)(?!\((?:19|20)\d\d\))\(?\d[\d,]*[ ):]")
# "Available boards:" or "Connected clients:"
_NAMES_THINGS = re.compile(
    r"(?:available|connected|installed|registered|existing|recent|all|your) (?:[\w.]+ ){0,2}\w+[^\Wsui]s:",
    re.IGNORECASE,
)
# "- ... and 4,200 more", "Showing 3 of 1204" or "Error: connection lost", after which a count would mislead
# "Showing 3 of 3" is no such line.
_GOES_ON_OR_FAILED = re.compile(
    r"^(?:[-*•] )?(?:\.\.\.|…|Showing (?!(\d+) of \1\b)\d|Error:|\[truncated)"
    r"|^[-*•.… (]*+(?:and \d|\+?\d[\d,]* more\b)",
    re.MULTILINE,
)
# "Last updated: 2026-03-28T09:00:00Z"
_STAMP_UNDER_A_LIST = re.compile(r"(?:Last updated|Updated|Generated)(?: at)?: \d{4}-\d\d-\d\d[\dTZ:. +-]*")
# What a server adds after its answer, for the model
_ANNOUNCES_ADVICE = re.compile(
    r"\W*(?:next steps|suggestions|tips|hints|notes|debug(?: info)?):", re.IGNORECASE
)
_LAST_CHARACTERS = 500
_WORD_OR_NUMBER = re.compile(r"[\w./-]+")
_MORE_IN_PARENTHESES = re.compile(r", [^()]{1,200}+(?=\)$)")
# "Spring prices (ID: 1az59q)"
_NAME_WITH_ITS_ID = re.compile(r"[^\s:][^:]{0,200} \((?:ID|id): [^\s()]+\)")
_FEWEST_BARE_LINES = 3
_LINES_OF_A_LEAD = 2


def announced_list(text: str, say: Say) -> str | None:
    """Count the items of an announced list, or say that nothing follows."""
    lines = text[:READ_CHARACTERS].strip().split("\n", MOST_OPENING_LINES)[:MOST_OPENING_LINES]
    is_a_heading_of_many = HEADING_OF_MANY.fullmatch(lines[0]) or (
        lines[0][:2] == "# " and "\n\n1. " in text[:200]
    )
    is_under_one_heading = is_a_heading_of_many and "\n#" not in text
    if not is_under_one_heading and not any(map(_announces, lines)):
        return None
    if len(lines) == 1 and _announces_many(lines[0]) and len(text) < SUMMARY_WIDTH:
        if states_a_count(lines[0]):
            return None
        return say("nothing after “{words}”", words=without_markup(lines[0].lstrip("# ")))
    first = next((at for at, line in enumerate(lines) if _ITEM.match(line)), None)
    opening = [line for line in lines[: 1 if first is None else first] if line.strip()]
    # An opening with a number of its own, such as "Found 12 pages:", already says how many there are.
    is_announced = opening and (_announces(opening[-1]) or (is_under_one_heading and len(opening) == 1))
    if not is_announced or _HAS_A_COUNT.search(" ".join(opening)):
        return None
    if _is_a_later_part(opening):
        return None
    label = without_markup(opening[-1].lstrip("# "))
    rest = text[text.index(opening[-1]) + len(opening[-1]) :]
    if _GOES_ON_OR_FAILED.search(rest[-_LAST_CHARACTERS:]):
        return None
    count = _count_bare_lines(rest, label) if first is None else _count_items(rest, label)
    if count is None:
        return None
    return f"{one_line(label.removesuffix(':'), SUMMARY_WIDTH // 2)}: {say('{n} item|{n} items', n=count)}"


def _is_a_later_part(opening: list[str]) -> bool:
    """Take a list of advice under other words, and a list further down in an answer in sentences."""
    if len(opening) > 1 and _ANNOUNCES_ADVICE.match(opening[-1]):
        return True
    return len(opening) > _LINES_OF_A_LEAD and any(map(opening_statement, opening))


def _announces(line: str) -> bool:
    return line.endswith((":", ":**"))


def _announces_many(line: str) -> bool:
    return bool(_LIST_WORD.search(line) or _THINGS_OF_A_PLACE.fullmatch(line))


def _count_items(text: str, label: str) -> int | None:
    """Count items that are numbered in sequence, or bullets with nothing but their own lines among them."""
    marks = _ITEM.findall(text)
    if marks and marks[0]:
        numbers = [int(mark) for mark in marks if mark]
        return len(numbers) if len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1)) else None
    lines = [line for line in text.split("\n") if line and not line[0].isspace()]
    if lines and _STAMP_UNDER_A_LIST.fullmatch(lines[-1]):
        lines.pop()
    # "- Owner: Mei" is a record's field. "- finance: 3 tasks" is an item.
    are_counts = all(map(_COUNTED_ITEM.search, lines))
    is_a_record = all(map(_FIELD.match, lines)) and not are_counts and not _NAMES_THINGS.fullmatch(label)
    # Two short bullets fit a row, and say more than their count.
    is_long = len(lines) > 2 or (len(lines) == 2 and are_counts)
    return len(lines) if is_long and all(map(_ITEM.match, lines)) and not is_a_record else None


def _count_bare_lines(text: str, label: str) -> int | None:
    """Count lines that differ only in their words, as "a.py (line: 6)" and "b.py (line: 19)" do."""
    if "(" not in text.lstrip().partition("\n")[0]:
        return None
    lines = text.strip().split("\n")
    if label.startswith("Contents of ") and all(map(_NAME_WITH_ITS_ID.fullmatch, lines)):
        return len(lines) if len(lines) >= _FEWEST_BARE_LINES else None
    if not _LIST_WORD.search(label):
        return None
    forms = {_WORD_OR_NUMBER.sub("a", _MORE_IN_PARENTHESES.sub("", line)) for line in lines}
    return len(lines) if len(lines) >= _FEWEST_BARE_LINES and len(forms) == 1 else None
