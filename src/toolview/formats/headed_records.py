"""Records written as sections: a heading of one kind over each, and `Label: value` lines under it."""

import re
from collections import Counter
from itertools import accumulate, pairwise, takewhile

from toolview.core.text import BULLETS
from toolview.formats.labelled_records import LABELLED, NUMBER_KEY, SEPARATOR, TITLE_KEY, Groups

TEXT_KEY = "Text"
"""The key for a section's lines that have no label."""

# Each kind of line that can open a record. `title` is what it says of that record.
_HEADINGS = [
    *(re.compile(rf"#{{{level}}} +(?P<title>\S.*)") for level in range(1, 5)),
    # "Record 1:", "--- Result 2 ---"
    re.compile(r"[-=* ]{0,6}(?P<title>[A-Za-z]{2,20}(?: [A-Za-z]{2,20})?[ _]#?\d{1,4}):?[-=* ]{0,6}"),
    # "**Sencha**", "- **Sencha** (12)", "1. **Sencha**"
    re.compile(r"(?:[-*•] )?(?P<title>(?:\d{1,4}\. )?\*\*[^*:]{1,200}\*\*(?!:).{0,200})"),
    # "- **Tea 7**: Sencha"
    re.compile(r"[-*•] (?P<title>\*\*[A-Za-z]{2,20} #?\d{1,12}\*\*: \S.{0,200})"),
    # "- Sencha", over indented lines
    re.compile(r" {0,4}[-*•] (?P<title>[^*:\s][^:]{0,200})"),
    # A server's own mark between records, such as "<<<NEXT>>>"
    re.compile(r"[<=\[-]{3,}[A-Za-z_ ]{1,30}[>=\]-]{3,}(?P<title>)"),
]
# "shop-web (ID: 100)" or "- ID 7: Sencha", but neither a field nor a line of code
_BARE_TITLE = re.compile(r"(?:[-*•] )?+(?![-*#\d]|[^\d:(]+: )(?P<title>\S.{0,120}[^\s:{(,;.])")
_TITLE_AT_ANY_DEPTH = re.compile(r" {0,4}(?P<title>[^\W\d][^:{=]{0,80}[^\s:{(,;.]):?")
_FEWEST_PLAIN_TITLES = 3
_LOG_LEVELS = ("DEBUG", "INFO", "WARN", "WARNING", "ERROR")
_BOLD = re.compile(r"(?<!\S)\*\*([^*/][^*]*)\*\*")
_ANY_HEADING = re.compile(r"#{1,6} +(.{1,60})")
_NUMBERED = re.compile(r"(\d{1,4})[.)] +(.+)")
# "Record 1", "Work Item #301"
_COUNTED = re.compile(r"(?P<label>[A-Za-z][A-Za-z ]{0,40})[ _]#?\d{1,12}$")
_LINK = re.compile(r"\[([^][]+)\]\((https?://[^()\s]+)\)")
_OTHER_FORMAT = re.compile(r"""^\s*(?:```|\|.*\|$|@@ |[{\[]\s*$)|: [{\[]+["']""", re.MULTILINE)
# The pipe in "**Type**: book | **Date**: 2020"
_BETWEEN_LABELS = re.compile(r" [|·•] (?=\*\*[\w ]{1,40}(?:\*\*:|:\*\*))")
_MOST_TEXT_LINES = 6


def headed_groups(text: str) -> Groups | None:
    """Find the sections that read as records. Of several kinds of heading, the one that starts first wins."""
    lines = text.split("\n")
    if sum(":" in line for line in lines) < 2 or _OTHER_FORMAT.search(text):
        return None
    found = filter(None, (_groups_under(_titles(heading, lines), lines) for heading in _HEADINGS))
    first = min(found, key=lambda groups: groups.start, default=None)
    return first or _groups_under(_bare_titles(lines) or _titles_over_deeper_labels(lines), lines)


def _titles(heading: re.Pattern[str], lines: list[str]) -> dict[int, str]:
    return {at: match["title"] for at, line in enumerate(lines) if (match := heading.fullmatch(line))}


def _bare_titles(lines: list[str]) -> dict[int, str]:
    """Find the lines that open a paragraph, and that only the indented label under them makes headings."""
    titles = {}
    for at, (line, following) in enumerate(pairwise(lines)):
        indents = ("  ",) if line.startswith(BULLETS) else ("  ", "- ")
        opens_a_paragraph = at == 0 or not lines[at - 1].strip()
        has_a_label = following.startswith(indents) and _is_for_people(_label_of(following) or "")
        if opens_a_paragraph and has_a_label and (title := _BARE_TITLE.fullmatch(line)):
            titles[at] = title["title"]
    return titles


def _titles_over_deeper_labels(lines: list[str]) -> dict[int, str]:
    """Find headings such as "Lo Wu:" or "  id (INTEGER)", where the same labels stand deeper under each."""
    titles, first_lines = {}, set()
    for at, (line, following) in enumerate(pairwise(lines)):
        label = _label_of(following) if _indent_of(following) > _indent_of(line) else None
        title = _TITLE_AT_ANY_DEPTH.fullmatch(line) if label and _is_for_people(label) else None
        if title:
            titles[at] = title["title"]
            first_lines.add((_indent_of(line), label))
    if len(first_lines) != 1 or len(titles) < _FEWEST_PLAIN_TITLES:
        return {}
    indent, first_label = first_lines.pop()
    # A heading of another form would be taken for a part of the record above it, and go uncounted.
    beside = [at for at in range(min(titles), max(titles)) if _indent_of(lines[at]) <= indent]
    is_each_a_title = all(at in titles or not lines[at].strip() for at in beside)
    records = sum(_label_of(line) == first_label for line in lines)
    return titles if is_each_a_title and records == len(titles) else {}


def _indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _is_for_people(label: str) -> bool:
    """Code writes "color", and a log "WARNING"."""
    return label != label.lower() and label not in _LOG_LEVELS


def _groups_under(titles: dict[int, str], lines: list[str]) -> Groups | None:
    if len(titles) < 2:
        return None
    starts = list(titles)
    bodies = [lines[start + 1 : end] for start, end in pairwise([*starts, len(lines)])]
    bodies[-1] = _without_closing_words(bodies[-1], bodies[:-1])
    last_line = starts[-1] + len(bodies[-1])
    bodies = [[part for line in body for part in _BETWEEN_LABELS.split(line)] for body in bodies]
    # A word before a colon is a label only if other sections have it too.
    uses = Counter(label for body in bodies for label in set(map(_label_of, body)) if label)
    if max(uses.values(), default=0) < len(bodies):
        return None
    records = []
    for fields, body in zip(_title_fields(list(titles.values())), bodies, strict=True):
        record = _record(body, uses)
        if record is None or not fields.keys().isdisjoint(record):
            return None
        records.append(fields | record)
    title_key = _shared_by_all(LABELLED, list(titles.values()))
    places = [0, *accumulate(len(line) + 1 for line in lines)]
    return Groups(places[starts[0]], places[last_line + 1] - 1, records, title_key)


def _label_of(line: str) -> str | None:
    labelled = LABELLED.match(line) if ":" in line else None
    return labelled["label"] if labelled else None


def _without_closing_words(last: list[str], others: list[list[str]]) -> list[str]:
    """End the last section after as many paragraphs as the others have. What follows is about the list."""
    most = max(len(_paragraph_ends(body)) for body in others)
    ends = _paragraph_ends(last)[:most]
    return last[: ends[-1]] if ends else []


def _paragraph_ends(lines: list[str]) -> list[int]:
    filled = [not SEPARATOR.fullmatch(line) for line in lines]
    return [
        at for at, (this, following) in enumerate(pairwise([*filled, False]), 1) if this and not following
    ]


def _title_fields(titles: list[str]) -> list[dict[str, str]]:
    """Read the headings alike: each may have a number, a label that all of them share, and a link."""
    records: list[dict[str, str]] = [{} for _ in titles]
    numbered = [match for title in titles if (match := _NUMBERED.fullmatch(title))]
    if len(numbered) == len(titles):
        records = [{NUMBER_KEY: match[1]} for match in numbered]
        titles = [match[2] for match in numbered]
    if label := _shared_by_all(_COUNTED, titles):
        return [
            record | {label: title.removeprefix(label).strip(" #_")}
            for record, title in zip(records, titles, strict=True)
        ]
    label = _shared_by_all(LABELLED, titles)
    for record, title in zip(records, titles, strict=True):
        words = _without_marks(title.partition(":")[2] if label else title)
        link = _LINK.match(words)
        if words:
            record[label or TITLE_KEY] = link[1] + words[link.end() :] if link else words
        if link:
            record["Link"] = link[2]
    return records


def _shared_by_all(pattern: re.Pattern[str], titles: list[str]) -> str | None:
    labels = {match["label"] if (match := pattern.match(title)) else None for title in titles}
    return labels.pop() if len(labels) == 1 else None


def _record(body: list[str], uses: Counter[str]) -> dict[str, str] | None:
    """Read a section. None if it has more than fields and a short text."""
    fields: dict[str, str] = {}
    text: list[str] = []
    opening = len(list(takewhile(_label_of, body)))
    continued: str | None = None
    for at, line in enumerate(body):
        if SEPARATOR.fullmatch(line):
            continued = None if fields.get(continued or "") else continued
            continue
        labelled, subheading = LABELLED.match(line), _ANY_HEADING.fullmatch(line)
        if labelled and (at < opening or uses[labelled["label"]] > 1):
            label, value = labelled["label"], _without_marks(labelled["value"] or "")
        elif subheading:
            label, value = subheading[1], ""
        elif continued:
            fields[continued] = f"{fields[continued]}\n{line.strip()}".lstrip()
            continue
        else:
            text.append(line.strip())
            continue
        if label in fields or label == TEXT_KEY:
            return None
        fields[label] = value
        # A label with no value heads the lines under it.
        continued = None if value else label
    if text:
        fields[TEXT_KEY] = "\n".join(text)
    return None if any(value.count("\n") >= _MOST_TEXT_LINES for value in fields.values()) else fields


def _without_marks(text: str) -> str:
    text = text.strip()
    if text.count("**") == 2:
        text = _BOLD.sub(r"\1", text)
    return text[1:-1] if text.count("`") == 2 and text[0] == text[-1] == "`" else text
