"""Search hits and fetched pages."""

import re

import msgspec
from msgspec import structs

from toolview.cards import Card, Cut, Source, WebCard
from toolview.core import exact
from toolview.shapes.sample import Sample

_CONTENTS = re.compile(
    r"(Content type .{0,200} cannot be simplified to markdown.{0,60}\n)?Contents of (https?://\S+):\n"
)
_GOES_ON = re.compile(
    r"\n\n<error>Content truncated\. Call the fetch tool with a start_index of (\d+) .*</error>"
)
_TITLED_PAGE = re.compile(r"# (.*)\nURL: (https?://\S+)\n(?:(?:Published|Author): .*\n)*\n")
_HIT = re.compile(r"^Title: (.*)\n(?:ID: .*\n)?URL: (https?://\S+)$", re.MULTILINE)
_HIT_FIELDS = re.compile(
    r"\n(?:Published: (.*)\n)?(?:Author: .*\n)?(?:(?:Content|Highlights|Text):\s*|(?=\s*(?:---\s*)?\Z))"
)
_AFTER_SNIPPET = re.compile(r"\n(?:Raw Content: |Favicon: |\nImages:\n)")


class _JsonHit(msgspec.Struct, forbid_unknown_fields=True):
    """A record with more in it than a source can show stays a table row."""

    url: str
    title: str
    description: str = ""
    snippet: str = ""
    extra_snippets: list[str] = []
    question: str = ""
    answer: str = ""
    age: str | None = None

    def source(self) -> Source:
        texts = [self.question, self.answer, self.description, self.snippet, *self.extra_snippets]
        return Source(self.url, self.title, " ".join(filter(None, texts)) or None, self.age)


def fetched_page(sample: Sample) -> WebCard | None:
    heading = _CONTENTS.match(sample.text)
    if heading is None or sample.text.startswith("<error>", heading.end()):
        return None
    body = sample.text[heading.end() :]
    footer = _GOES_ON.fullmatch(body, max(0, body.rfind("\n\n<error>")))
    body = body[: footer.start()] if footer else body
    starts_late = bool(exact.as_count(sample.call.args.get("start_index")))
    truncated = starts_late or footer is not None
    cuts = (
        [Cut("tool", len(body), None, footer and f"start_index={footer[1]}", "characters")]
        if truncated
        else []
    )
    card = WebCard(kind="fetch", url=heading[2], truncated=truncated, title=heading[2], cuts=cuts)
    return structs.replace(card, body=_as_code(body) if heading[1] else body)


def _as_code(raw: str) -> str:
    """A page that is not Markdown keeps its spacing as an indented block."""
    return "".join(f"    {line}\n" for line in raw.split("\n"))


def cut_page(head: Sample, tail: str) -> Card | None:
    card = fetched_page(Sample(head.call, f"{head.text}\n\n[…]\n\n{tail}"))
    return card and structs.replace(card, truncated=True)


def titled_page(sample: Sample) -> Card | None:
    """`# title`, `URL:`, and the text. Several pages in one result stay Markdown."""
    heading = _TITLED_PAGE.match(sample.text)
    if heading is None or "\nURL: http" in sample.text[heading.end() :]:
        return None
    return WebCard(kind="fetch", url=heading[2], truncated=False, title=heading[1], body=sample.text)


def _sources(sample: Sample, sources: list[Source], answer: str | None = None) -> WebCard:
    return WebCard(kind="search", sources=sources, answer=answer, truncated=False, title=sample.query)


def hits_as_json(sample: Sample) -> Card | None:
    if not sample.query or not sample.tool_says("search"):
        return None
    value = (
        Sample(sample.call, sample.text.partition("\n")[2]).value
        if sample.text.startswith("Summarizer key:")
        else sample.value
    )
    try:
        hits = msgspec.convert([value] if isinstance(value, dict) else value, list[_JsonHit])
    except ValueError:
        return None
    if not hits or not all(hit.url.startswith(("http://", "https://")) for hit in hits):
        return None
    return _sources(sample, [hit.source() for hit in hits])


def hits_as_text(sample: Sample) -> Card | None:
    """`Title:` and `URL:` lines, each followed by the hit's fields."""
    before, *parts = _HIT.split(sample.text)
    answer, marker, rest = before.partition("Detailed Results:")
    if (
        not parts
        or not (sample.query or marker)
        or rest.strip()
        or (answer and not answer.startswith("Answer: "))
    ):
        return None
    sources = []
    for title, url, after in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if (fields := _HIT_FIELDS.match(after + "\n")) is None:
            return None
        snippet = _AFTER_SNIPPET.split(after[fields.end() :], 1)[0].strip().removesuffix("---").strip()
        known = [None if text in ("", "N/A") else text for text in (title, snippet, fields[1])]
        sources.append(Source(url, *known))
    return _sources(sample, sources, answer.removeprefix("Answer: ").strip() or None)
