"""A recipe as a shape, which competes with the evidence "stated". It declines a result that does not fit."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec import structs

from toolview.cards import (
    Card,
    Cut,
    TableCard,
    WebCard,
)
from toolview.core import exact_json, explaining
from toolview.core.record_keys import find_key
from toolview.formats import labelled_records
from toolview.formats.json_values import are_records
from toolview.formats.markdown_blocks import fenced
from toolview.shapes import vocabulary
from toolview.shapes.claims import next_page
from toolview.shapes.claims.pages import NO_NEXT_PAGE, NextPage, as_page
from toolview.shapes.claims.paging_fields import count_in
from toolview.shapes.evidence import STATED
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.input.request import ToolRequest
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.tables.labelled_table import table_of_groups
from toolview.shapes.readers.tables.records import noun_of, noun_of_tool
from toolview.shapes.readers.web.hit_records import hits_card, is_address, places_of, read_hits
from toolview.shapes.recipes.loading import recipes_for
from toolview.shapes.recipes.recipe import ResultRecipe
from toolview.shapes.shape import (
    ANY_LINE,
    Bounds,
    Reading,
    TextShape,
    ValueShape,
)

# An escape in a pattern, such as \n, whose letter is no part of the word after it.
_ESCAPE = re.compile(r"\\\w")


def shapes_of_recipes(request: ToolRequest) -> Iterator[TextShape | ValueShape]:
    for loaded in recipes_for(request.tool):
        recipe = loaded.recipe
        name = f"recipe {loaded.file.name if loaded.is_built_in else loaded.file}"
        stated = Reading(None, STATED, is_the_users=not loaded.is_built_in)
        explaining.note(f"The {name} names this tool, and is used if the result fits it.")
        if recipe.items is not None:
            yield ValueShape(name=name, read=partial(_read_items, recipe, stated))
        elif recipe.page is not None:
            yield TextShape(name=name, read=partial(_read_page, recipe, stated))
        else:
            find, read = partial(_find_labelled, recipe), partial(_read_labelled, recipe, stated)
            yield TextShape(name=name, find=find, read=read, continuation=ANY_LINE)


def _read_items(recipe: ResultRecipe, stated: Reading, whole: Enveloped) -> Reading | None:
    if whole.keys:
        return None
    given = whole
    for key in filter(None, (recipe.items or "").split(".")):
        if not isinstance(given.value, dict) or key not in given.value:
            return None
        given = given.member(key)
    if given.value != [] and not are_records(given.value):
        return None
    hits = None if recipe.noun else read_hits(whole.request, given.value)
    card = hits.card if hits and hits.card else TableCard.of(given.value, noun=recipe.noun or noun_of(given))
    card = _with_paging(recipe, structs.replace(card, fields=given.outer), whole, len(given.value))
    return stated._replace(card=card, syntax=hits.syntax if hits else ())


def _with_paging(recipe: ResultRecipe, card: Card, whole: Enveloped, shown: int) -> Card:
    total = count_in(_value_at(whole.value, recipe.total)) or 0
    cursor = _value_at(whole.value, recipe.next)
    if total <= shown and not cursor:
        return card
    onward = NO_NEXT_PAGE
    if cursor and recipe.next_argument:
        onward = NextPage(resume=f"{recipe.next_argument}={cursor}")
    elif cursor and recipe.next:
        onward = next_page.by_cursor(recipe.next.rpartition(".")[2], cursor, whole.request)
    return as_page(card, "the fields that the recipe names", total if total > shown else None, onward)


def _value_at(value: Any, path: str | None) -> Any:
    if path is None:
        return None
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return None if isinstance(value, dict | list | bool) else value


def _find_labelled(recipe: ResultRecipe, text: str) -> Iterator[Bounds]:
    if groups := labelled_records.groups_of_labels(text, recipe.labels or ()):
        has_an_answer = recipe.answer and text.startswith(f"{recipe.answer}: ")
        yield 0 if has_an_answer else groups.start, groups.end


def _read_labelled(recipe: ResultRecipe, stated: Reading, sample: Sample) -> Reading | None:
    groups = (
        labelled_records.groups_of_labels(sample.text, recipe.labels or ()) if sample.is_segment else None
    )
    if groups is None or sample.text[groups.end :].strip():
        return None
    records, before = groups.records, sample.text[: groups.start].strip()
    if recipe.noun or not all(find_key(record, vocabulary.URL, is_address) for record in records):
        return stated._replace(card=table_of_groups(records, recipe.noun or noun_of_tool(sample.request)))
    answer = before.removeprefix(f"{recipe.answer}: ")
    announcement = answer.rpartition("\n")[2] if "\n" in answer and answer.endswith(":") else ""
    card = structs.replace(
        hits_card(sample.request, records), answer=answer.removesuffix(announcement).strip() or None
    )
    return stated._replace(
        card=card, syntax=[*groups.labels, *places_of(records), recipe.answer or "", announcement]
    )


def _read_page(recipe: ResultRecipe, stated: Reading, sample: Sample) -> Reading | None:
    found = re.fullmatch(recipe.page or "", sample.text, re.DOTALL) if sample.opens else None
    if found is None or not is_address(found["url"]):
        return None
    parts = found.groupdict()
    text = parts.get("body") or parts.get("code") or ""
    body = (parts.get("note") or "") + (fenced(text) if parts.get("code") else text)
    card = WebCard(
        kind="fetch", url=found["url"], truncated=False, title=parts.get("title") or found["url"], body=body
    )
    argument = recipe.next_argument
    if parts.get("next") or exact_json.as_count(sample.request.args.get(argument or "")):
        explaining.note('"Partial" rests on where the recipe says that the page starts or goes on.')
        resume = f"{argument}={parts['next']}" if argument and parts.get("next") else None
        card = structs.replace(
            card, truncated=True, cuts=[Cut("tool", len(text), None, resume, "characters")]
        )
    # The words that the pattern spells out are the frame, which the card draws.
    frame = _ESCAPE.sub(" ", recipe.page or "")
    return stated._replace(card=card, syntax=[frame, parts.get("next") or ""], is_verbatim=True)
