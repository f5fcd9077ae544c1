"""A recipe's `page`: one web page, or several in a row."""

import re

from msgspec import structs

from toolview.cards import Cut, Source, WebCard
from toolview.core import exact_json, explaining
from toolview.core.text import one_line
from toolview.formats.markdown_blocks import fenced
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.web.hit_records import is_address
from toolview.shapes.recipes.recipe import ResultRecipe
from toolview.shapes.shape import Reading

# An escape in a pattern, such as \n, whose letter is no part of the word after it.
_ESCAPE = re.compile(r"\\\w")
_SNIPPET_LENGTH = 300


def read_pages(recipe: ResultRecipe, stated: Reading, sample: Sample) -> Reading | None:
    pages = _pages(recipe.page or "", sample.text) if sample.opens else []
    if not pages or not all(is_address(page["url"]) for page in pages):
        return None
    # The words that the pattern spells out are the frame, which the card draws, as it does the pages' order.
    syntax = [_ESCAPE.sub(" ", recipe.page or ""), *(str(place) for place in range(1, len(pages) + 1))]
    if len(pages) > 1:
        card = WebCard(kind="search", sources=[_listed(page) for page in pages], truncated=False)
    else:
        card = _one_page(recipe, pages[0], sample)
        syntax.append(pages[0].get("next", ""))
    return stated._replace(card=card, syntax=syntax, is_verbatim=True)


def _pages(pattern: str, text: str) -> list[dict[str, str]]:
    """Give the groups of each page, if the pages together are all of the text."""
    compiled = re.compile(pattern, re.DOTALL)
    pages = []
    at = 0
    while at < len(text) and (found := compiled.match(text, at)) and found.end() > at:
        pages.append(found.groupdict(""))
        at = found.end()
    if at == len(text):
        return pages
    whole = compiled.fullmatch(text)
    return [whole.groupdict("")] if whole else []


def _text_of(page: dict[str, str]) -> str:
    return page.get("body") or page.get("code", "")


def _listed(page: dict[str, str]) -> Source:
    """List a page by its title and its first words. A long one's text is folded."""
    text = page.get("note", "") + _text_of(page)
    lines = [line.lstrip("# ") for line in text[: 4 * _SNIPPET_LENGTH].split("\n")]
    title = page.get("title") or (lines[0] if text.startswith("# ") else None)
    words = " ".join(
        " ".join(line for line in lines if line != title and not line.endswith(page["url"])).split()
    )
    if len(text) <= _SNIPPET_LENGTH and page["url"] not in text:
        return Source(page["url"], title, words)
    return Source(page["url"], title, one_line(words, _SNIPPET_LENGTH), fields={"text": text})


def _one_page(recipe: ResultRecipe, page: dict[str, str], sample: Sample) -> WebCard:
    text = _text_of(page)
    body = page.get("note", "") + (fenced(text) if page.get("code") else text)
    card = WebCard(
        kind="fetch", url=page["url"], truncated=False, title=page.get("title") or page["url"], body=body
    )
    argument = recipe.next_argument
    if not page.get("next") and not exact_json.as_count(sample.request.args.get(argument or "")):
        return card
    explaining.note('"Partial" rests on where the recipe says that the page starts or goes on.')
    resume = f"{argument}={page['next']}" if argument and page.get("next") else None
    return structs.replace(card, truncated=True, cuts=[Cut("tool", len(text), None, resume, "characters")])
