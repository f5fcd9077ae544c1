r"""Markdown's inline marks, drawn only where they cannot be data.

Underscores, backslashes and entities are never marks, so `__init__.py` and `C:\*.txt` stay as they are.
"""

import re

from toolview.render.links import BARE_URL, is_link
from toolview.render.parts import Span

_ADDRESS = r"(?:[^\s()]|\([^\s()]{0,200}\)){1,2000}+"
# A word, "--tea", "#tea" or an emoji
_START_OF_BOLD = r"""(?:--)?[\w`\["'(\#$€£@\u2600-\u27bf\U0001f300-\U0001faff]"""
_MARK = re.compile(
    rf"""
      (?<!`)(?P<ticks>`{{1,2}})(?P<code>[^`]{{1,500}}+)(?P=ticks)(?!`)
    | (?P<image>!)?\[(?P<label>(?:[^\[\]]|\[[^\[\]]{{0,200}}+\]){{0,500}}+)\]
      \((?P<url>{_ADDRESS})(?:[ ]"(?P<tip>[^"]{{0,300}}+)")?\)
    | (?<![A-Za-z0-9*/\\])\*\*(?P<bold>{_START_OF_BOLD}[^*]{{0,500}}+)(?<!\s)
      \*\*(?:(?<=:\*\*)|(?![A-Za-z0-9*/]))
    | (?<![^\s(])\*(?P<italic>[^\W\d_][^*/\\]{{0,200}}+)(?<!\s)\*(?![^\s.,;:!?)])(?!\.\w)
    """,
    re.VERBOSE,
)
# Single asterisks also make patterns such as *test*, so they are marks only in a sentence.
_SENTENCE = re.compile(r"[^\W\d_]+,? [^\W\d_]+,? [^\W\d_]+\b.*[.!?:]$")
# "*Nair P, Lin M*"
_ITALIC_LINE = re.compile(r"\s*\*[^\W\d_]+,? [^*]+\*")
# "/wiki/Tea", "#top" or "guides/tea.md"
_INSIDE_A_SITE = re.compile(r"(?:\.{0,2}/|#)\w|[\w/-]+\.(?:mdx?|txt|html?)\b")
_END_OF_A_NAME = re.compile(r"[^\W_]|[])]")
_LONGEST_SENTENCE = 2000


def spans(line: str) -> list[Span]:
    return _spans(line, "", is_prose=len(line) <= _LONGEST_SENTENCE and _is_a_sentence(line))


def _is_a_sentence(line: str) -> bool:
    return "*" in line and bool(_SENTENCE.match(line.replace("*", "")) or _ITALIC_LINE.fullmatch(line))


def _spans(text: str, roles: str, *, is_prose: bool) -> list[Span]:
    found: list[Span] = []
    at = 0
    for mark in _MARK.finditer(text):
        if drawn := _drawn(mark, roles, is_prose=is_prose):
            found += [*_with_bare_links(text[at : mark.start()], roles), *drawn]
            at = mark.end()
    return found + _with_bare_links(text[at:], roles)


def _drawn(mark: re.Match[str], roles: str, *, is_prose: bool) -> list[Span] | None:
    if mark["code"]:
        return [Span(mark["code"], f"{roles} code".strip())]
    if mark["bold"]:
        return _spans(mark["bold"], f"{roles} bold".strip(), is_prose=is_prose)
    if mark["italic"]:
        return [Span(mark["italic"], f"{roles} italic".strip())] if is_prose else None
    if not is_link(mark["url"]):
        return _link_inside_a_site(mark, roles)
    label = mark["label"] or mark["url"]
    if mark["image"]:
        label = f"[{label}]"
    # A link inside a label stays text, or its address would be lost.
    pieces = [Span(label, roles)] if "://" in label else _spans(label, roles, is_prose=is_prose)
    link = [piece._replace(url=mark["url"]) for piece in pieces]
    return link + _tip(mark, label)


def _link_inside_a_site(mark: re.Match[str], roles: str) -> list[Span] | None:
    """Draw "[tea](/wiki/Tea)" as words, since the site is not known. In "rows[i](/x/)" it is code."""
    follows_a_name = mark.start() > 0 and _END_OF_A_NAME.match(mark.string, mark.start() - 1)
    if follows_a_name or not mark["label"] or not _INSIDE_A_SITE.match(mark["url"]):
        return None
    label = mark["label"].replace("\\[", "[").replace("\\]", "]")
    if mark["image"]:
        label = f"[{label}]"
    words = _spans(label, roles, is_prose=False)
    return [*words, Span(f" ({mark['url']})", "dim"), *_tip(mark, label)]


def _tip(mark: re.Match[str], label: str) -> list[Span]:
    says_more = mark["tip"] and mark["tip"] not in label
    return [Span(f" ({mark['tip']})", "dim")] if says_more else []


def _with_bare_links(text: str, roles: str) -> list[Span]:
    pieces = enumerate(BARE_URL.split(text))
    return [Span(piece, roles, url=piece if at % 2 else None) for at, piece in pieces if piece]
