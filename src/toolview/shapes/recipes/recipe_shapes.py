"""A recipe as a shape, which competes with the evidence "stated". It declines a result that does not fit."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec import structs

from toolview.cards import (
    Card,
    GenericCard,
    JsonCard,
    TableCard,
    TextBlock,
)
from toolview.core import explaining
from toolview.core.record_keys import find_key
from toolview.formats import labelled_records
from toolview.formats.json_values import are_records
from toolview.shapes import vocabulary
from toolview.shapes.claims import next_page
from toolview.shapes.claims.pages import NO_NEXT_PAGE, NextPage, as_page
from toolview.shapes.claims.paging_fields import count_in, lifted, says_it_ends
from toolview.shapes.evidence import STATED
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.input.request import ToolRequest
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.tables.labelled_table import table_of_groups
from toolview.shapes.readers.tables.records import noun_of, noun_of_tool
from toolview.shapes.readers.web.hit_records import hits_card, is_address, places_of, read_hits
from toolview.shapes.recipes.loading import recipes_for
from toolview.shapes.recipes.recipe import ResultRecipe
from toolview.shapes.recipes.recipe_pages import read_pages
from toolview.shapes.shape import (
    ANY_LINE,
    Bounds,
    Reading,
    TextShape,
    ValueShape,
)


def shapes_of_recipes(request: ToolRequest) -> Iterator[TextShape | ValueShape]:
    for loaded in recipes_for(request.tool):
        recipe = loaded.recipe
        name = f"recipe {loaded.file.name if loaded.is_built_in else loaded.file}"
        stated = Reading(None, STATED, is_the_users=not loaded.is_built_in)
        explaining.note(f"The {name} names this tool, and is used if the result fits it.")
        if recipe.items is not None:
            yield ValueShape(name=name, read=partial(_read_items, recipe, stated))
        elif recipe.page is not None:
            yield TextShape(name=name, read=partial(read_pages, recipe, stated))
        elif recipe.fold is not None:
            find, read = partial(_find_folded, recipe), partial(_read_folded, stated)
            yield TextShape(name=name, find=find, read=read, continuation=None, needs_its_finder=True)
        else:
            find, read = partial(_find_labelled, recipe), partial(_read_labelled, recipe, stated)
            yield TextShape(name=name, find=find, read=read, continuation=ANY_LINE)


def _read_items(recipe: ResultRecipe, stated: Reading, whole: Enveloped) -> Reading | None:
    if whole.keys:
        return None
    given = whole
    for key in filter(None, (recipe.items or "").split(".")):
        if not isinstance(given.value, dict) or key not in given.value:
            explaining.note(f"The recipe is not used, since the result has no {recipe.items}.")
            return None
        given = given.member(key)
    if recipe.roles and isinstance(given.value, dict):
        return stated._replace(
            card=JsonCard(given.value, given.outer, recipe.paths_of_roles), is_checked=True
        )
    if given.value != [] and not are_records(given.value):
        explaining.note(
            f"The recipe is not used, since {recipe.items or 'the result'} is no list of records."
        )
        return None
    hits = None if recipe.noun or recipe.roles else read_hits(whole.request, given.value)
    table = TableCard.of(given.value, noun=recipe.noun or noun_of(given), roles=recipe.paths_of_roles)
    card = hits.card if hits and hits.card else table
    card = _with_paging(recipe, structs.replace(card, fields=given.outer), whole, len(given.value))
    return stated._replace(card=card, syntax=hits.syntax if hits else ())


def _with_paging(recipe: ResultRecipe, card: Card, whole: Enveloped, shown: int) -> Card:
    total = count_in(_value_at(whole.value, recipe.total)) or 0
    cursor = _value_at(whole.value, recipe.next)
    if next_page.is_no_cursor(cursor) or says_it_ends(lifted(card.fields)):
        cursor = None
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
    are_hits = all(find_key(record, vocabulary.URL, is_address) for record in records)
    if recipe.noun or recipe.roles or not are_hits:
        table = table_of_groups(records, recipe.noun or noun_of_tool(sample.request))
        return stated._replace(card=structs.replace(table, roles=recipe.paths_of_roles))
    answer = before.removeprefix(f"{recipe.answer}: ")
    announcement = answer.rpartition("\n")[2] if "\n" in answer and answer.endswith(":") else ""
    card = structs.replace(
        hits_card(sample.request, records), answer=answer.removesuffix(announcement).strip() or None
    )
    return stated._replace(
        card=card, syntax=[*groups.labels, *places_of(records), recipe.answer or "", announcement]
    )


def _find_folded(recipe: ResultRecipe, text: str) -> Iterator[Bounds]:
    return (found.span() for found in re.finditer(recipe.fold or "", text, re.DOTALL) if found[0].strip())


def _read_folded(stated: Reading, sample: Sample) -> Reading | None:
    """Fold a segment that `_find_folded` found. A whole result is never folded away."""
    if not sample.is_segment:
        return None
    return stated._replace(card=GenericCard([TextBlock(sample.text, quiet=True)]), is_verbatim=True)
