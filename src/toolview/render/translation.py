"""Phrases in Chinese. `locale/zh.json` is keyed by the English template, and the browser reads it too."""

import json
import re
from pathlib import Path

from toolview.core.phrases import Say, english

_BOTH = re.compile("\ufdd0(.*?)\ufdd1(.*?)\ufdd2")

PHRASES: dict[str, str] = json.loads((Path(__file__).parents[1] / "locale" / "zh.json").read_bytes())


def chinese(template: str, /, **values: object) -> str:
    return english(PHRASES.get(template, template), **values)


def bilingual(template: str, /, **values: object) -> str:
    """Word a phrase in both languages between marks, for an export, whose page picks one."""
    first = english(template, **{key: _side(value, r"\1") for key, value in values.items()})
    second = chinese(template, **{key: _side(value, r"\2") for key, value in values.items()})
    return first if first == second else f"\ufdd0{first}\ufdd1{second}\ufdd2"


def _side(value: object, group: str) -> object:
    """Give one language of a value that is itself a phrase in both."""
    return _BOTH.sub(group, value) if isinstance(value, str) and "\ufdd0" in value else value


def speaker(language: str | None) -> Say:
    """Choose the copy for a language tag such as `zh-CN`. English is the fallback."""
    return chinese if (language or "").lower().startswith("zh") else english
