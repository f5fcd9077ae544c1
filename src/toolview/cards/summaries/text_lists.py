"""How many items a text lists where nothing announces them, for a row."""

import re
from collections import Counter

from toolview.cards.summaries.bad_news import trouble_in
from toolview.cards.summaries.text_lines import (
    FACT_WIDTH,
    MOST_OPENING_LINES,
    READ_CHARACTERS,
    SUMMARY_WIDTH,
    without_fences,
    without_markup,
)
from toolview.core.phrases import Say
from toolview.core.text import BULLETS

# "# Collections", "## Open orders"
HEADING_OF_MANY = re.compile(r"#{1,3} (?:\w+ ){0,2}\w+[^\Wsui]s")
_NUMBERED_SECTION = re.compile(r"^#{2,4} (\d{1,6})\. ", re.MULTILINE)
_OPENS_AN_ENTRY = re.compile(r"[# ]*(\w+ \w+) .{1,100}:\n")
# "Title: How to brew"
_LABEL = re.compile(r"^(?P<indent> *)(?P<label>[A-Z][\w ]{0,30}): (?P<value>\S.*)", re.MULTILINE)
# A blank line or a rule, at the end of what stands before a group
_BETWEEN_GROUPS = re.compile(r"\n[-=_]*\n\Z")
_NAME = re.compile(r"[\w@][\w@./:-]{0,59}")
# "- **Sencha** — green", but not the field "- **Kind**: green"
_NAMED_BULLET = re.compile(r"- \*\*[^*:]{1,200}\*\* [—–(]")
# "7 directories, 11 files", "Total: 5 replacements in 3 files"
_TALLY = re.compile(r"(?:Total: \d[\d,]* [a-z]+|\d[\d,]* [a-z]+(?=, | in ))(?:(?:,| in) \d[\d,]* [a-z]+)*\.?")
# "... and 20 more", "(showing 3 of 120)", "117 others"
_STANDS_FOR_MORE = re.compile(
    r"[\W\d]|.*\b(?:more|others?|truncated|omitted|show\w+|of \d+)\b", re.IGNORECASE
)
# A line of `ls -l`: its permissions, links, owner, group, size, three parts of a time, and a name
_LISTED_FILE = re.compile(r"[-dlbcps][-rwxsStT]{9}[.+@]? +\d+ +(?:\S+ +){3}\w+ +\d+ +[\d:]+ (.+)")
# "Exit code: 0", with which some servers close a command's output
_GOOD_EXIT = re.compile(r"\n[\w ]{0,40}code: 0\Z")
# " cart.py | 12 +++--"
_CHANGED_FILE = re.compile(r" ?\S.{0,300}? \| +(?:\d+|Bin)\b")
_SUM_OF_CHANGES = re.compile(r"\d+ files? changed(?:, \d+ (?:insertions?\(\+\)|deletions?\(-\)))*")
_OPENING_HEADING = re.compile(r"(?P<marks>#{1,4} )(?P<words>.+)")
# An author's own rule has three dashes.
_LONG_RULE = re.compile(r"\n\n-{10,}+\n\n")
_FEWEST_BULLETS = 3
_FEWEST_NAMES = 3
_FEWEST_LABELS = 3


def count_of_a_list(text: str, say: Say) -> str | None:
    """Count the items of a list that nothing announces."""
    counters = (
        _long_listing,
        _sum_of_a_diffstat,
        _sections_between_rules,
        _alike_paragraphs,
        _numbered_sections,
        _alike_lines,
        _bare_bullets,
        _lines_of_one_form,
        _repeated_labels,
        _names_by_line,
        _names_over_the_same_labels,
    )
    return next(filter(None, (count(text, say) for count in counters)), None)


def _with_the_first(count: int, first: str, say: Say) -> str:
    return f"{say('{n} item|{n} items', n=count)} · {without_markup(first)}"


def _long_listing(text: str, say: Say) -> str | None:
    """Count the files that `ls -l` printed. The "total" over them counts blocks, and would mislead."""
    if not text.startswith("total "):
        return None
    lines = _GOOD_EXIT.sub("", text.strip()).rstrip().split("\n")[1:]
    files = list(filter(None, map(_LISTED_FILE.fullmatch, lines)))
    names = [file[1] for file in files if file[1] not in (".", "..")]
    is_one_whole_listing = len(files) == len(lines)
    return _with_the_first(len(names), ", ".join(names), say) if names and is_one_whole_listing else None


def _sum_of_a_diffstat(text: str, say: Say) -> str | None:
    """Give the last line of `git diff --stat`, if it sums up all of the text."""
    if not _CHANGED_FILE.match(text):
        return None
    *files, last = text.rstrip().split("\n")
    is_one_diffstat = all(map(_CHANGED_FILE.match, files))
    return last.strip() if is_one_diffstat and _SUM_OF_CHANGES.fullmatch(last.strip()) else None


def _sections_between_rules(text: str, say: Say) -> str | None:
    """Count documents that were joined by rules, where each opens with a heading of one level."""
    if not (heading := _OPENING_HEADING.match(text)):
        return None
    sections = _LONG_RULE.split(text.strip())
    if len(sections) < 2 or not all(section.startswith(heading["marks"]) for section in sections):
        return None
    prose = without_fences(text)
    # Among more headings, a single rule may be the author's own.
    is_one_document = len(sections) == 2 and prose.count(f"\n{heading['marks']}") > 1
    if is_one_document or trouble_in(prose):
        return None
    return f"{say('{n} section|{n} sections', n=len(sections))} · {without_markup(heading['words'])}"


def _lines_of_one_form(text: str, say: Say) -> str | None:
    """Count lines that all have the same cells between pipes, or all open with the same label."""
    first = text[:READ_CHARACTERS].lstrip().partition("\n")[0]
    form = _form_of(first)
    lines = text.strip().split("\n") if form else []
    if len(lines) < 2 or any(_form_of(line) != form for line in lines):
        return None
    # The first of some lines of cells may be their header, and no item.
    if " | " in first:
        return f"{say('{n} line|{n} lines', n=len(lines))} · {without_markup(first)}"
    return _with_the_first(len(lines), first, say)


def _names_by_line(text: str, say: Say) -> str | None:
    """Count lines that are each one name, where a row has no room for them all."""
    if len(text) <= SUMMARY_WIDTH or " " in text:
        return None
    names = text.strip().splitlines()
    if len(names) < _FEWEST_NAMES or not all(map(_NAME.fullmatch, names)):
        return None
    return f"{say('{n} line|{n} lines', n=len(names))} · {', '.join(names[:SUMMARY_WIDTH])}"


def _form_of(line: str) -> str | None:
    if line.count(" | ") > 1 and not line.startswith("|"):
        return "|" * line.count(" | ")
    label = _LABEL.match(line)
    return label["label"] if label and not label["label"].isupper() and ": " in label["value"] else None


def _repeated_labels(text: str, say: Say) -> str | None:
    """Count groups of labelled lines that repeat, where their other lines fit no table."""
    if text.count(": ", 0, READ_CHARACTERS) < _FEWEST_LABELS * 2:
        return None
    labelled = list(_LABEL.finditer(text))
    uses = Counter(line["label"] for line in labelled)
    first = next((line for line in labelled if uses[line["label"]] > 1), None)
    if first is None or text.count("\n", 0, first.start()) > MOST_OPENING_LINES or "```" in text:
        return None
    count = uses[first["label"]]
    repeated = [label for label, times in uses.items() if times == count]
    # A record's own fields, before a list inside it, make that list a part and not the answer.
    is_inside_a_record = labelled.index(first) >= _FEWEST_LABELS
    if len(repeated) < _FEWEST_LABELS or is_inside_a_record or first["indent"]:
        return None
    starts = [line.start() for line in labelled if line["label"] == first["label"]]
    if not all(_BETWEEN_GROUPS.search(text[max(start - 100, 0) : start]) for start in starts[1:]):
        return None
    return _with_the_first(count, first[0].removeprefix("Title: "), say)


def _alike_lines(text: str, say: Say) -> str | None:
    """Count lines that all start with one emoji, which is their bullet."""
    mark = text.partition(" ")[0]
    if not 0 < len(mark) <= 2 or mark < "\N{MAHJONG TILE EAST WIND}":
        return None
    lines = text.strip().split("\n")
    if len(lines) < 3 or not all(line.startswith(mark) for line in lines):
        return None
    return _with_the_first(len(lines), lines[0], say)


def _bare_bullets(text: str, say: Say) -> str | None:
    """Count a text that is only bullets, and too long for a row. With labels, they may be one record."""
    if not text.startswith(BULLETS) or len(text) <= SUMMARY_WIDTH:
        return None
    lines = text.strip().split("\n")
    if len(lines) < _FEWEST_BULLETS or not all(line.startswith(text[:2]) for line in lines):
        return None
    if any(": " in line for line in lines) or _STANDS_FOR_MORE.match(lines[-1], 2) or trouble_in(lines[-1]):
        return None
    return _with_the_first(len(lines), lines[0], say)


def _numbered_sections(text: str, say: Say) -> str | None:
    """Count the sections "## 1. …" and so on, under a heading such as "# Comments"."""
    heading = text[:READ_CHARACTERS].partition("\n")[0]
    if not HEADING_OF_MANY.fullmatch(heading):
        return None
    numbers = [int(number) for number in _NUMBERED_SECTION.findall(text)]
    if len(numbers) < 2 or numbers != list(range(1, len(numbers) + 1)):
        return None
    return f"{heading.lstrip('# ')}: {say('{n} item|{n} items', n=len(numbers))}"


def _alike_paragraphs(text: str, say: Say) -> str | None:
    """Count paragraphs that each open with the same words and a colon, such as "Comment by Mei:"."""
    if not text[:READ_CHARACTERS].partition("\n")[0].endswith(":"):
        return None
    openings = [_OPENS_AN_ENTRY.match(paragraph) for paragraph in text.strip().split("\n\n")]
    if len(openings) < 2 or len({opening and opening[1] for opening in openings}) > 1 or not openings[0]:
        return None
    return say("{n} item|{n} items", n=len(openings))


def _names_over_the_same_labels(text: str, say: Say) -> str | None:
    """Count paragraphs that are each a name, with the same fields under it."""
    if "\n\n" not in text:
        return None
    paragraphs = [paragraph.split("\n") for paragraph in text.strip().split("\n\n")]
    labels = {tuple(map(_label_of, lines)) for lines in paragraphs}
    if len(paragraphs) < _FEWEST_NAMES or len(labels) > 1:
        return None
    name, *fields = labels.pop()
    return (
        _with_the_first(len(paragraphs), paragraphs[0][0], say)
        if fields and all(fields) and not name
        else None
    )


def _label_of(line: str) -> str | None:
    labelled = _LABEL.match(line)
    return labelled["label"] if labelled else None


def count_under_a_heading(text: str, say: Say) -> list[str]:
    """Count the bullets of a text that has one heading, and under it only bullets that each name a thing."""
    heading, _, rest = text.strip().partition("\n\n")
    bullets = rest.split("\n")
    if len(bullets) < _FEWEST_BULLETS or "\n" in heading or not all(map(_NAMED_BULLET.match, bullets)):
        return []
    return [say("{n} item|{n} items", n=len(bullets))]


def closing_tally(text: str) -> list[str]:
    """Give a last paragraph that only counts what stands above it."""
    _, gap, last = text[-READ_CHARACTERS:].rstrip().rpartition("\n\n")
    words = without_markup(last) if gap and len(last) <= FACT_WIDTH and "\n" not in last else ""
    return [words.removesuffix(".")] if _TALLY.fullmatch(words) else []
