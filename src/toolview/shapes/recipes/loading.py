"""Finds the recipes: the user's own, and then the built-in ones. They are read once in a process."""

import logging
import os
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from toolview.core.user_folders import FOLDER_VARIABLES, recipes_folder
from toolview.shapes.recipes.recipe import Recipe, ResultRecipe

BUILT_IN_FOLDER = Path(__file__).parent / "servers"

logger = logging.getLogger("toolview")


class LoadedRecipe(NamedTuple):
    file: Path
    is_built_in: bool
    recipe: ResultRecipe


def recipes_for(tool: str) -> list[LoadedRecipe]:
    """Give the recipes that name a tool."""
    return _for_tool(tool, _settings())


def _settings() -> tuple[str | None, ...]:
    """Give all that decides which recipes there are. It is far quicker than working out their folder."""
    return tuple(map(os.environ.get, ("TOOLVIEW_RECIPES", *FOLDER_VARIABLES)))


@lru_cache(maxsize=1024)
def _for_tool(tool: str, settings: tuple[str | None, ...]) -> list[LoadedRecipe]:
    return [loaded for loaded in _load(settings) if loaded.recipe.is_for(tool)]


@lru_cache(maxsize=1)
def _load(settings: tuple[str | None, ...]) -> list[LoadedRecipe]:
    if settings[0] == "off":
        return []
    return [*_in_folder(recipes_folder()), *_in_folder(BUILT_IN_FOLDER)]


def _in_folder(folder: Path) -> list[LoadedRecipe]:
    try:
        files = sorted(file for file in folder.iterdir() if file.suffix == ".toml")
    except FileNotFoundError:
        return []
    except OSError as error:
        logger.warning("toolview: the recipes in %s are not used: %s", folder, error.strerror)
        return []
    loaded: list[LoadedRecipe] = []
    for file in files:
        try:
            loaded += _in_file(file, is_built_in=folder == BUILT_IN_FOLDER)
        except (OSError, ValueError) as error:
            logger.warning("toolview: the recipe %s is not used: %s", file, error)
    return loaded


def _in_file(file: Path, *, is_built_in: bool) -> list[LoadedRecipe]:
    results = msgspec.toml.decode(file.read_text("utf-8-sig"), type=Recipe).results
    if not is_built_in:
        for result in results:
            result.check_pattern()
    return [LoadedRecipe(file, is_built_in, result) for result in results]
