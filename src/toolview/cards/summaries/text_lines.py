"""What the lines of a text say, whatever their markup."""

import re

from toolview.core.text import one_line

SUMMARY_WIDTH = 80
FACT_WIDTH = 52
"""The most that one fact takes of a row, where it follows other words."""
READ_CHARACTERS = 4000
MOST_OPENING_LINES = 8
_LONGEST_COUNT = 50
_FENCED = re.compile(r"^```.*?(?:^```|\Z)", re.MULTILINE | re.DOTALL)
# A bullet, a code mark, or the brackets and address of a link.
_MARKUP = re.compile(r"^[-*>•] +|`|!?\[([^][]{1,200})\]\([^()\s]{1,500}(?: \"[^\"]*\")?\)")
# "**Tins:**", but not the powers in "x**2 + y**2" or the pattern "src/**/a/**"
_BOLD = re.compile(r"(?<![A-Za-z0-9/)*])\*\*(?![\s/]|\*\*)((?:[^*]|\*(?!\*)){1,500}+)(?<!/)(?<![^:] )\*\*")
# "Showing 3 of 12", "5 tasks returned", "Total alerts: 4"
_COUNTING_WORD = re.compile(
    r"\b(?:showing|shown|found|total|returned|count|results?|matches)\b", re.IGNORECASE
)
# A picture at the start of a line or a heading. Others, such as a red dot, may say how something went.
_DECORATION = re.compile(
    r"^([-*#• ]*+)[🔍🔎📊📋📁📂📄📝📦📌📍💡👥👤🖥🌐📅📚📰🎯🔗💬📧]\ufe0f? ++", re.MULTILINE
)
# A part of a row of which too little is left to be read, as in "Deployed · st…"
_STUMP = re.compile(r" ·(?: .{0,5})?…$")
_NUMBER_ALONE = re.compile(r"(?<![^\s(])\d[\d,]*(?![^\s).:])(?![.:]\d)")


def states_a_count(line: str) -> bool:
    is_short = len(line) <= _LONGEST_COUNT
    return is_short and bool(_COUNTING_WORD.search(line) and _NUMBER_ALONE.search(line))


def without_decoration(text: str) -> str:
    return text if text.isascii() else _DECORATION.sub(r"\1", text)


def without_fences(text: str) -> str:
    return _FENCED.sub("", text) if "```" in text else text


def without_markup(line: str) -> str:
    plain = _MARKUP.sub(lambda mark: mark[1] or "", line)
    return " ".join(_BOLD.sub(r"\1", plain).split())


def with_a_name(words: str, name: str | None) -> str:
    """End a row in a name that its words lack. The name has up to half of the row."""
    if not name or _has_the_phrase(one_line(words, SUMMARY_WIDTH), name):
        return one_line(words, SUMMARY_WIDTH)
    name = one_line(name, max(SUMMARY_WIDTH // 2, SUMMARY_WIDTH - len(words) - len(" · ")))
    return f"{one_line(words, SUMMARY_WIDTH - len(name) - len(' · '))} · {name}"


def with_facts(subject: str, facts: list[str]) -> str:
    """End a row in its facts. One that the subject has counts only if it is not cut off there."""
    whole = one_line(subject, SUMMARY_WIDTH)
    if all(_has_the_phrase(whole, fact) for fact in facts):
        return whole
    room = SUMMARY_WIDTH - sum(len(fact) + len(" · ") for fact in facts)
    start = _STUMP.sub("", one_line(subject.removesuffix(" …"), max(room, 20)))
    return " · ".join([start, *(fact for fact in facts if not _has_the_phrase(start, fact))])


def _has_the_phrase(line: str, phrase: str) -> bool:
    """Do not find "9 comments" in "#159 comments"."""
    return phrase in line and re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", line) is not None
