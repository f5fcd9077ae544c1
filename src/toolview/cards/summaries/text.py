"""A text in a few words, for a row: its title and status, or else its first lines that say something."""

import re
from collections.abc import Iterable

from toolview.core.ansi import strip_ansi
from toolview.core.phrases import Say
from toolview.core.text import one_line, screen_lines
from toolview.fields.value_types import is_opaque

SUMMARY_WIDTH = 80

_READ_CHARACTERS = 4000
_LONGEST_COUNT = 50
_START_OF_AN_ID = 8
_FENCED = re.compile(r"^```.*?(?:^```|\Z)", re.MULTILINE | re.DOTALL)
# "## Stock", "=== Stock ==="
_HEADING = re.compile(r"(?:#{1,6}|={3,}(?=.* ={3,}$)) +(.+?)(?: ={3,})?")
# Headings that many results have, and that say nothing of this one.
_STOCK_HEADING = re.compile(r"results?|output|response|page|content|summary", re.IGNORECASE)
# - Page Title: Checkout
_TITLE = re.compile(r"^(?:[-*] )?\**(?:(?:\w+[ .])?title|subject)\**:\** +(.+)", re.IGNORECASE | re.MULTILINE)
# Status: 500
_STATUS = re.compile(
    r"^(?:[-*] )?\**(?:\w+\.)?(?:status|state)\**:\** +(.{1,30})$", re.IGNORECASE | re.MULTILINE
)
# - Console: 4 errors, 1 warnings
_ERRORS = re.compile(r"^(?:[-*] )?([A-Za-z]{1,20}): ([1-9]\d{0,8}) errors?\b", re.MULTILINE)
# - Failed: 2
_FAILED = re.compile(r"^(?:[-*] )?\**(Failed|Failures|Errors)\**:\** +([1-9]\d{0,8})$", re.MULTILINE)
# A bullet, a bold or code mark, or the brackets and address of a link.
_MARKUP = re.compile(r"^[-*>] +|\*\*(?=\w)|(?<=[\w:.])\*\*|`|!?\[([^][]{1,200})\]\([^()\s]{1,500}\)")
# "1 failed, 2 passed in 0.04s", "OK", "ERROR: Job failed"
_VERDICT = re.compile(
    r"[= ]*+(?:(?:\w+: +)?\d+ (?:passed|failed|errors?)\b|OK$|FAILED\b|ERROR: |BUILD [A-Z]+"
    r"|Finished: [A-Z]+$|Exited with )"
)
# "[3] ", "3. " or a bullet
_ITEM = re.compile(r"^(?:\[?(\d{1,6})[\].)]|[-*•]) ", re.MULTILINE)
_COUNTED_ITEM = re.compile(r": \d+ [a-z]")
_LIST_WORD = re.compile(r"\b(?:results|matches|items|found|list)\b.*:$", re.IGNORECASE)
# "# Collections", "## Open orders"
_HEADING_OF_MANY = re.compile(r"#{1,3} (?:\w+ ){0,2}\w+[^\Wsui]s")
_NUMBERED_SECTION = re.compile(r"^#{2,4} (\d{1,6})\. ", re.MULTILINE)
_OPENS_AN_ENTRY = re.compile(r"[# ]*(\w+ \w+) .{1,100}:\n")
_HAS_A_COUNT = re.compile(r"(?<!\S)\(?\d[\d,]*[ ):]")
# "Showing 3 of 12", "5 tasks returned", "Total alerts: 4"
_COUNTING_WORD = re.compile(
    r"\b(?:showing|shown|found|total|returned|count|results?|matches)\b", re.IGNORECASE
)
_COUNT_LABEL = re.compile(r"(?:total(?: found| results| matches)|found|returned|results): \d", re.IGNORECASE)
_SENTENCE_OF_NONE_FOUND = re.compile(r"No (?:\w+ ){1,3}(?:found|matched)\b[^,;]*\.")
_NONE_FOUND = re.compile(r"_?No (?:\w+ ){1,3}(?:found|matched)\.?_?")
# "TOTAL_MATCHES: 2", "- Total results: 1"
_TOTAL = re.compile(r"^(?:[-*] )?\**(total[_ ](?:results|matches|items))\**:\** +(\d+)$", re.I | re.MULTILINE)
_NUMBER_ALONE = re.compile(r"(?<![^\s(])\d[\d,]*(?![^\s).:])(?![.:]\d)")
_PREAMBLE = re.compile(r"[# *]*(?:\w+ ){0,2}results?\b", re.IGNORECASE)
_FOUND = re.compile(r"^(Found \**\d[\d,]*\** [^\n]{1,120}?)[:.]?$", re.MULTILINE)
_UNDERLINED = re.compile(r"(?:\A|\n\n)(\w[^\n]{0,200})\n={4,}\n")
# The last line of a Python traceback.
_EXCEPTION = re.compile(r"[\w.]+(?:Error|Exception)\b")
# A first section that calls itself the result, among others that say how it came about.
_UNDER_RESULT = re.compile(r"#{2,4} Result\n+([^#\s].*?)\n+#{2,4} ", re.DOTALL)
_MOST_OPENING_LINES = 8
# "Thread ID: 19e0a00000000000"
_LINE_OF_AN_ID = re.compile(r"(?:[-*] )?\**(?:\w+[ _])?(?:id|uuid)\**:\** \S{12,}", re.IGNORECASE)
# '<content name="tea">', or "--- stdout ---"
_TAG_ALONE = re.compile(r"</?[A-Za-z]+[-_][^<>]{1,200}>|[-= ]*std(?:out|err)[-= :]*", re.IGNORECASE)
_HAS_A_WORD = re.compile(r"[^\W_]")


def summarize_text(text: str, say: Say, *, or_any_line: bool = True) -> str | None:
    """Sum up a text. With nothing better, its first line will do, unless `or_any_line` is false."""
    start = strip_ansi(text[:_READ_CHARACTERS])
    if len(start) < SUMMARY_WIDTH and is_opaque(start):
        return say("the id {start}…", start=start.strip()[:_START_OF_AN_ID])
    words = without_fences(start)
    if not _HAS_A_WORD.search(words):
        words = start
    if answer := _UNDER_RESULT.match(start):
        return summarize_text(answer[1], say)
    # Each label is followed by a colon and a space, which is much quicker to look for.
    labelled = "\n".join([line for line in words.split("\n") if ": " in line or ":*" in line])
    titles = _TITLE.findall(labelled)
    subject = titles[0] if len(titles) == 1 else verdict_of(text)
    subject = subject or _nothing_found(words) or _announced_list(text, say)
    subject = subject or _count_after_a_preamble(words) or _underlined(words)
    subject = subject or _alike_paragraphs(text, say) or _numbered_sections(text, say)
    subject = subject or _alike_lines(text, say)
    subject = subject or _opening(words, is_whole=len(text) <= _READ_CHARACTERS)
    if not subject:
        first_line = one_line(start, SUMMARY_WIDTH)
        return first_line if first_line and or_any_line else None
    facts = [fact for fact in _facts(labelled, say) if fact not in subject]
    room = SUMMARY_WIDTH - sum(len(fact) + len(" · ") for fact in facts)
    return " · ".join([one_line(subject.removesuffix(" …") if facts else subject, max(room, 20)), *facts])


def without_fences(text: str) -> str:
    return _FENCED.sub("", text) if "```" in text else text


def verdict_of(text: str) -> str | None:
    """Give a run's last line, if that says how it went."""
    lines = screen_lines(strip_ansi(text[-_READ_CHARACTERS:]).rstrip())
    if len(lines) < 2:
        return None
    is_raised = _EXCEPTION.match(lines[-1]) and "Traceback (most recent" in text[:_READ_CHARACTERS]
    return lines[-1].strip("= ") if is_raised or _VERDICT.match(lines[-1]) else None


def _nothing_found(text: str) -> str | None:
    """Give a first line such as "No teas found.", whatever advice or figures follow it."""
    first_line, _, rest = text.lstrip().partition("\n")
    is_all_there_is = rest.strip() and not _FOUND.search(rest)
    return first_line if is_all_there_is and _SENTENCE_OF_NONE_FOUND.fullmatch(first_line) else None


def _alike_lines(text: str, say: Say) -> str | None:
    """Count lines that all start with one emoji, which is their bullet."""
    mark = text.partition(" ")[0]
    if not 0 < len(mark) <= 2 or mark < "\N{MAHJONG TILE EAST WIND}":
        return None
    lines = text.strip().split("\n")
    if len(lines) < 3 or not all(line.startswith(mark) for line in lines):
        return None
    return f"{say('{n} item|{n} items', n=len(lines))} · {_without_markup(lines[0])}"


def _announced_list(text: str, say: Say) -> str | None:
    """Count the items of a list that follows a line such as "Mapped pages:", or say that nothing follows."""
    lines = text[:_READ_CHARACTERS].strip().split("\n", _MOST_OPENING_LINES)[:_MOST_OPENING_LINES]
    is_a_heading_of_many = _HEADING_OF_MANY.fullmatch(lines[0]) or (
        lines[0][:2] == "# " and "\n\n1. " in text[:200]
    )
    is_under_one_heading = is_a_heading_of_many and "\n#" not in text
    if not is_under_one_heading and not any(line.endswith(":") for line in lines):
        return None
    if len(lines) == 1 and _LIST_WORD.search(lines[0]) and len(text) < SUMMARY_WIDTH:
        if _states_a_count(lines[0]):
            return None
        return say("nothing after “{words}”", words=_without_markup(lines[0].lstrip("# ")))
    first = next((at for at, line in enumerate(lines) if _ITEM.match(line)), None)
    opening = [line for line in lines[:first] if line.strip()] if first else []
    # An opening with a number of its own, such as "Found 12 pages:", already says how many there are.
    is_announced = opening and (opening[-1].endswith(":") or (is_under_one_heading and len(opening) == 1))
    if not is_announced or _HAS_A_COUNT.search(" ".join(opening)):
        return None
    count = _count_items(text[text.index(opening[-1]) + len(opening[-1]) :])
    if count is None:
        return None
    label = one_line(_without_markup(opening[-1].lstrip("# ")).removesuffix(":"), SUMMARY_WIDTH // 2)
    return f"{label}: {say('{n} item|{n} items', n=count)}"


def _numbered_sections(text: str, say: Say) -> str | None:
    """Count the sections "## 1. …" and so on, under a heading such as "# Comments"."""
    heading = text[:_READ_CHARACTERS].partition("\n")[0]
    if not _HEADING_OF_MANY.fullmatch(heading):
        return None
    numbers = [int(number) for number in _NUMBERED_SECTION.findall(text)]
    if len(numbers) < 2 or numbers != list(range(1, len(numbers) + 1)):
        return None
    return f"{heading.lstrip('# ')}: {say('{n} item|{n} items', n=len(numbers))}"


def _alike_paragraphs(text: str, say: Say) -> str | None:
    """Count paragraphs that each open with the same words and a colon, such as "Comment by Mei:"."""
    if not text[:_READ_CHARACTERS].partition("\n")[0].endswith(":"):
        return None
    openings = [_OPENS_AN_ENTRY.match(paragraph) for paragraph in text.strip().split("\n\n")]
    if len(openings) < 2 or len({opening and opening[1] for opening in openings}) > 1 or not openings[0]:
        return None
    return say("{n} item|{n} items", n=len(openings))


def _count_after_a_preamble(text: str) -> str | None:
    """Give "Found 3 issues", where it follows a first line such as "Search results for tea"."""
    found = _FOUND.search(text) if _PREAMBLE.match(text) else None
    return _without_markup(found[1]) if found else None


def _underlined(text: str) -> str | None:
    """Give a heading near the start that has a line of "=" under it."""
    heading = _UNDERLINED.search(text, 0, 400) if "\n====" in text else None
    return heading[1] if heading else None


def _count_items(text: str) -> int | None:
    """Count items that are numbered in sequence, or bullets with nothing but their own lines among them."""
    marks = _ITEM.findall(text)
    if marks and marks[0]:
        numbers = [int(mark) for mark in marks if mark]
        return len(numbers) if len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1)) else None
    lines = [line for line in text.split("\n") if line and not line[0].isspace()]
    # "- Owner: Mei" is a record's field. "- finance: 3 tasks" is an item.
    is_a_record = all(": " in line for line in lines) and not all(map(_COUNTED_ITEM.search, lines))
    return len(lines) if len(lines) > 2 and all(map(_ITEM.match, lines)) and not is_a_record else None


def _facts(text: str, say: Say) -> list[str]:
    statuses = _STATUS.findall(text)
    facts = statuses if len(statuses) == 1 else []
    facts += [f"{label}: {total}" for label, total in _TOTAL.findall(text)[:1]]
    if failed := _FAILED.search(text):
        n = int(failed[2])
        facts.append(say("{n} error|{n} errors", n=n) if failed[1] == "Errors" else say("{n} failed", n=n))
    if errors := _ERRORS.search(text):
        facts.append(say("{n} {kind} error|{n} {kind} errors", n=int(errors[2]), kind=errors[1].lower()))
    return facts


def _opening(text: str, *, is_whole: bool) -> str:
    """Give a document's heading, a short text whole, or a longer one's first line."""
    stripped = (line.strip() for line in screen_lines(text))
    worded = (line for line in stripped if _HAS_A_WORD.search(line) and not _TAG_ALONE.fullmatch(line))
    lines, body = _enough_lines(worded)
    whole = " · ".join(body).replace(": · ", ": ")
    fits = is_whole and 0 < len(whole) <= SUMMARY_WIDTH
    first = _HEADING.fullmatch(lines[0]) if lines else None
    is_a_label = first and first[0].startswith("## ") and fits and not _states_a_count(first[1])
    if first and not is_a_label and not _STOCK_HEADING.fullmatch(first[1]):
        counts = [
            line.removesuffix(".")
            for line in body[:1]
            if _states_a_count(line) or _NONE_FOUND.fullmatch(line)
        ] or _labelled_counts(text)
        return " · ".join([_without_markup(first[1]), *counts])
    if not body:
        return ""
    if len(lines) == 1 and _states_a_count(whole):
        return whole.removesuffix(":")
    if fits:
        return whole
    if len(body) > 1 and _LINE_OF_AN_ID.fullmatch(body[0]):
        body = body[1:]
    if body[0].endswith(":") and _states_a_count(body[0]):
        return body[0].removesuffix(":")
    shown = body[:2] if body[0].endswith(":") else body[:1]
    if len(shown) < len(body):
        shown.append("…")
    return " ".join(shown)


def _labelled_counts(text: str) -> list[str]:
    """Find a count among the labelled lines under a heading, such as "Total found: 214"."""
    lines = map(_without_markup, text.strip().split("\n", _MOST_OPENING_LINES)[1:_MOST_OPENING_LINES])
    return [line for line in lines if _COUNT_LABEL.match(line) and _states_a_count(line)][:1]


def _states_a_count(line: str) -> bool:
    is_short = len(line) <= _LONGEST_COUNT
    return is_short and bool(_COUNTING_WORD.search(line) and _NUMBER_ALONE.search(line))


def _enough_lines(all_lines: Iterable[str]) -> tuple[list[str], list[str]]:
    """Give the first lines, and those of them that are no headings, until they are more than a row holds."""
    lines: list[str] = []
    body: list[str] = []
    length = 0
    for line in all_lines:
        lines.append(line)
        if not _HEADING.fullmatch(line):
            body.append(_without_markup(line))
            length += len(body[-1])
        if len(body) > 2 and length > SUMMARY_WIDTH:
            break
    return lines, body


def _without_markup(line: str) -> str:
    return " ".join(_MARKUP.sub(lambda mark: mark[1] or "", line).split())
