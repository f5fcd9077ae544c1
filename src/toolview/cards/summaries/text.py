"""A text in a few words, for a row: its title and status, or else its first lines that say something."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile

from toolview.cards.summaries.announced_lists import announced_list
from toolview.cards.summaries.opening_lines import first_telling_lines, joined
from toolview.cards.summaries.preambles import (
    after_its_preamble,
    late_title,
    lead_with_its_value,
    title_of_a_page,
)
from toolview.cards.summaries.text_lines import (
    FACT_WIDTH,
    MOST_OPENING_LINES,
    READ_CHARACTERS,
    SUMMARY_WIDTH,
    states_a_count,
    with_facts,
    without_decoration,
    without_fences,
    without_markup,
)
from toolview.cards.summaries.text_lists import closing_tally, count_of_a_list, count_under_a_heading
from toolview.cards.summaries.verdicts import verdict_of
from toolview.core.ansi import strip_ansi
from toolview.core.phrases import Say
from toolview.core.text import one_line, screen_lines
from toolview.fields.value_types import is_opaque

_START_OF_AN_ID = 8
_LONGEST_COUNTED = 200_000
_HEX_DIGITS = re.compile("[0-9a-fA-F]+")
# "## Stock", "=== Stock ==="
_HEADING = re.compile(r"(?:#{1,6}|={3,}(?=.* ={3,}$)) +(.+?)(?: ={3,})?")
# Headings that many results have, and that say nothing of this one.
_STOCK_HEADING = re.compile(
    r"results?|output|response|page|content|summary|(?:record|result|item) \d+", re.IGNORECASE
)
# "Task Details", "Task Query Results"
_ONLY_ANNOUNCES = re.compile(r"(?:\w+ ){1,2}details|(?:\w+ )?(?:query|search) results?", re.IGNORECASE)
_SAYS_THAT_RESULTS_FOLLOW = re.compile(r"\b(?:results?|output|response|found|rows?|query)\b", re.IGNORECASE)
_SECTION_NAME = re.compile(
    r"^(?!No ).*\b(?:details|results?|info\w*|summary|overview|contents)$", re.IGNORECASE
)
# - Page Title: Checkout
_TITLE = re.compile(
    r"^(?:[-*] )?\**(?:(?:\w+[ ._])?title|subject)\**:\** +(.+)", re.IGNORECASE | re.MULTILINE
)
# "Name: Mei" over "Email: …", beside which a title is that of a job
_NAME_OVER_A_MAIL_ADDRESS = re.compile(
    r"\A(?:[-*] )?\**Name\**:\** +(.{1,40})(?=(?:\n.*+){0,8}\n(?:[-*] )?\**Email\b)", re.IGNORECASE
)
# Status: 500
_STATUS = re.compile(
    r"^(?:[-*] )?\**(?:\w+\.)?(?:status|state)\**:\** +(.{1,30})$", re.IGNORECASE | re.MULTILINE
)
# "**Overall:** 6.2/10", which is what a report comes to
_SCORE = re.compile(r"^[^\w\n]{0,6}(overall(?: score)?)\**:\** +([\d./%]{1,12})$", re.I | re.MULTILINE)
# - Console: 4 errors, 1 warnings
_ERRORS = re.compile(r"^(?:[-*] )?([A-Za-z]{1,20}): ([1-9]\d{0,8}) errors?\b", re.MULTILINE)
# - Failed: 2
_FAILED = re.compile(r"^(?:[-*] )?\**(Failed|Failures|Errors)\**:\** +([1-9]\d{0,8})$", re.MULTILINE)
_BAD_EXIT_CODE = re.compile(r"\n(Exit code: [1-9]\d*)\s*\Z")
_COUNT_LABEL = re.compile(
    r"(?:total(?: found| results| matches)|(?:number of \w+ )?found|returned|results): \d", re.IGNORECASE
)
_SENTENCE_OF_NONE_FOUND = re.compile(r"No (?:\w+ ){1,3}(?:found|matched)\b[^,;]*\.")
# 'Path "teas.md" not found.'
_SENTENCE_OF_NOT_FOUND = re.compile(r"[A-Z].{1,70} not found\.")
_NONE_FOUND = re.compile(r"_?No (?:\w+ ){1,3}(?:found|matched)\.?_?")
# "TOTAL_MATCHES: 2", "- Total results: 1"
_TOTAL = re.compile(
    r"^(?:[-*] )?\**(total[_ ][a-z]{2,20}[^\Wsu]s)\**:\** +(\d+)(?:$|, [a-z])", re.I | re.MULTILINE
)
_COUNTED_THINGS = ("results", "matches", "items")
_PREAMBLE = re.compile(r"[# *]*(?:\w+ ){0,2}results?\b", re.IGNORECASE)
_FOUND = re.compile(r"^(Found \**\d[\d,]*\** [^\n]{1,120}?)[:.]?$", re.MULTILINE)
_UNDERLINED = re.compile(r"(?:\A|\n\n)(\w[^\n]{0,200})\n={4,}(?:\n|\Z)")
# A first section that calls itself the result, among others that say how it came about.
_UNDER_RESULT = re.compile(r"#{2,4} Result\n+([^#\s].*?)\n+#{2,4} ", re.DOTALL)
# "Thread ID: 19e0a00000000000"
_LINE_OF_AN_ID = re.compile(r"(?:[-*] )?\**(?:\w+[ _])?(?:id|uuid)\**:\** \S{12,}", re.IGNORECASE)
# '<content name="tea">', or "--- stdout ---"
_TAG_ALONE = re.compile(
    r"</?[A-Za-z]+[-_][^<>]{1,200}>|[-= ]*std(?:out|err)[-= :]*|--- Page \d+ ---",
    re.IGNORECASE,
)
# "**Index status**", which stands for a heading
_BOLD_LINE = re.compile(r"\*\*[^*]{1,200}\*\*")
_HEADING_OF_A_FAILURE = re.compile(r"(?:\w+ ){0,3}(?:failed|error)", re.IGNORECASE)
# A heading, at once a section that is no summary, and later another section
_OPENS_WITH_SECTIONS = re.compile(r"\s*#.*+\n\s*+(#+ )(?!Summary|Overview)(?s:.*?)\n\1")
_SAYS_NONE = re.compile(r"_?No |(?:Found )?0 ")
_HAS_A_WORD = re.compile(r"[^\W_]")


def summarize_text(text: str, say: Say, *, or_any_line: bool = True) -> str | None:
    """Sum up a text. With nothing better, its first line will do, unless `or_any_line` is false."""
    start = strip_ansi(text[:READ_CHARACTERS])
    if len(start) < SUMMARY_WIDTH and is_opaque(start):
        return _of_an_opaque_text(start.strip(), say)
    if title := title_of_a_page(start):
        return one_line(title, SUMMARY_WIDTH)
    words = lead_with_its_value(start) or without_decoration(without_fences(after_its_preamble(start)))
    if not _HAS_A_WORD.search(words):
        words = start
    if answer := _UNDER_RESULT.match(start):
        return summarize_text(answer[1], say)
    # Each label is followed by a colon and a space, which is much quicker to look for.
    labelled = "\n".join([line for line in words.split("\n") if ": " in line or ":*" in line])
    titles = _TITLE.findall(labelled) or _TITLE.findall(_indented_under_an_id(words))
    subject = _unquoted(titles[0]) if len(titles) == 1 else None
    if subject and (person := _NAME_OVER_A_MAIL_ADDRESS.search(labelled)):
        subject = f"{person[1]} · {subject}"
    facts = _facts(labelled, say)
    verdict = None if subject else verdict_of(text)
    # A document's last line may only look like a verdict, so its heading stays before it.
    if verdict and start.startswith("# ") and len(verdict) <= FACT_WIDTH:
        facts.append(verdict)
    elif verdict:
        subject = verdict
    # A text that is too long to count gets no count.
    counted = text if len(text) <= _LONGEST_COUNTED else ""
    subject = subject or _nothing_found(words) or announced_list(without_decoration(counted), say)
    subject = subject or _count_after_a_preamble(words) or _underlined(words)
    subject = subject or count_of_a_list(counted, say) or late_title(words)
    subject = subject or _opening(words, is_whole=len(text) <= READ_CHARACTERS)
    if not subject:
        first_line = one_line(start, SUMMARY_WIDTH)
        return first_line if first_line and or_any_line else None
    facts += closing_tally(text) or _BAD_EXIT_CODE.findall(text[-FACT_WIDTH:])
    if subject == name_in_a_heading(words):
        facts += count_under_a_heading(counted, say)
    return with_facts(subject, facts)


def _of_an_opaque_text(text: str, say: Say) -> str:
    start = text[:_START_OF_AN_ID]
    # These may as well be a digest, a key or the bytes that were read.
    if _HEX_DIGITS.fullmatch(text):
        return say("{n} hex digits: {start}…", n=len(text), start=start)
    return say("the id {start}…", start=start)


def _unquoted(title: str) -> str:
    return title[1:-1] if title.count('"') == 2 and title[0] == title[-1] == '"' else title


def _indented_under_an_id(text: str) -> str:
    """Give a record's own fields, where they are indented under its id. Deeper ones are another record's."""
    first, *others = text.lstrip().split("\n", MOST_OPENING_LINES)[:MOST_OPENING_LINES]
    if not _LINE_OF_AN_ID.fullmatch(first) or text.count(first.partition(":")[0]) > 1:
        return ""
    return textwrap.dedent("\n".join(takewhile(lambda line: line.startswith(" "), others)))


def name_in_a_heading(text: str) -> str | None:
    """Give the words of a text's opening heading, unless they only say that results follow."""
    heading = _HEADING.fullmatch(without_decoration(text.partition("\n")[0])) or _UNDERLINED.match(text)
    words = without_markup(heading[1]) if heading else ""
    return None if not words or _SAYS_THAT_RESULTS_FOLLOW.search(words) else words


def _nothing_found(text: str) -> str | None:
    """Give a first line such as "No teas found.", whatever advice or figures follow it."""
    first_line, _, rest = text.lstrip().partition("\n")
    is_all_there_is = rest.strip() and not _FOUND.search(rest)
    says_so = _SENTENCE_OF_NONE_FOUND.fullmatch(first_line) or _offers_others(first_line, rest)
    return first_line if is_all_there_is and says_so else None


def _offers_others(line: str, rest: str) -> bool:
    """Take "Tea not found." over "Available teas:". Over any other line, the work may have gone on."""
    next_line = rest.lstrip().partition("\n")[0]
    return next_line.endswith(":") and _SENTENCE_OF_NOT_FOUND.fullmatch(line) is not None


def _count_after_a_preamble(text: str) -> str | None:
    """Give "Found 3 issues", where it follows a first line such as "Search results for tea"."""
    found = _FOUND.search(text) if _PREAMBLE.match(text) else None
    return without_markup(found[1]) if found else None


def _underlined(text: str) -> str | None:
    """Give a heading near the start that has a line of "=" under it."""
    heading = _UNDERLINED.search(text, 0, 400) if "\n====" in text else None
    return heading[1] if heading else None


def _facts(text: str, say: Say) -> list[str]:
    statuses = _STATUS.findall(text)
    facts = statuses if len(statuses) == 1 else []
    if len(scores := _SCORE.findall(text)) == 1:
        facts.append(": ".join(scores[0]))
    totals = _TOTAL.findall(text)
    # Of several totals, only one of these is known to count the answer.
    counts = [total for total in totals if total[0].lower().endswith(_COUNTED_THINGS) or len(totals) == 1]
    facts += [f"{label}: {total}" for label, total in counts[:1]]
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
    lines, body = _enough_lines(_from_the_telling_heading(worded, text))
    whole = joined(body)
    fits = is_whole and 0 < len(whole) <= SUMMARY_WIDTH
    first = _HEADING.fullmatch(lines[0]) if lines else None
    is_a_label = first and first[0].startswith("## ") and fits and not states_a_count(first[1])
    if first and not is_a_label and not _STOCK_HEADING.fullmatch(first[1]):
        return " · ".join([without_markup(first[1]), *_after_a_heading(first[1], body, text)])
    if not body:
        return ""
    if len(lines) == 1 and states_a_count(whole):
        return whole.removesuffix(":")
    if fits:
        return whole
    if body[0].endswith(":") and states_a_count(body[0]):
        return body[0].removesuffix(":")
    if _BOLD_LINE.fullmatch(lines[0]) and len(body) > 1 and not body[0].endswith(":"):
        return f"{one_line(body[0], SUMMARY_WIDTH // 2)} · {first_telling_lines(body[1:])}"
    return first_telling_lines(body)


def _from_the_telling_heading(lines: Iterator[str], text: str) -> Iterator[str]:
    """Pass over "Task Details", where one heading follows it at once and that is not one of its sections."""
    opening = list(islice(lines, 2))
    headings = list(filter(None, map(_HEADING.fullmatch, opening)))
    if len(headings) < 2 or not _ONLY_ANNOUNCES.fullmatch(headings[0][1]):
        return chain(opening, lines)
    line, words = headings[1].group(0, 1)
    has_siblings = text.count(f"\n{line.partition(' ')[0]} ") > 1
    is_a_name = " " in words and not has_siblings and not _SECTION_NAME.search(words)
    return chain(opening[1:] if is_a_name else opening, lines)


def _after_a_heading(heading: str, body: list[str], text: str) -> list[str]:
    """Give the cause under a heading such as "Search failed", and under any other a count."""
    if _HEADING_OF_A_FAILURE.fullmatch(heading) or (len(body) > 1 and _offers_others(*body[:2])):
        return body[:1]
    if body and _SAYS_NONE.match(body[0]) and _OPENS_WITH_SECTIONS.match(text):
        # "No issues found" in one section says nothing of the next.
        return _labelled_counts(text)
    return _counts_among(body[:1]) or _labelled_counts(text)


def _counts_among(lines: list[str]) -> list[str]:
    return [line.removesuffix(".") for line in lines if states_a_count(line) or _NONE_FOUND.fullmatch(line)]


def _labelled_counts(text: str) -> list[str]:
    """Find a count among the labelled lines under a heading, such as "Total found: 214"."""
    lines = map(without_markup, text.strip().split("\n", MOST_OPENING_LINES)[1:MOST_OPENING_LINES])
    return [line for line in lines if _COUNT_LABEL.match(line) and states_a_count(line)][:1]


def _enough_lines(all_lines: Iterable[str]) -> tuple[list[str], list[str]]:
    """Give the first lines, and those of them that are no headings, until they are more than a row holds."""
    lines: list[str] = []
    body: list[str] = []
    length = 0
    for line in all_lines:
        lines.append(line)
        if not _HEADING.fullmatch(line):
            body.append(without_markup(line))
            length += len(body[-1])
        if len(body) > MOST_OPENING_LINES and length > SUMMARY_WIDTH:
            break
    return lines, body
