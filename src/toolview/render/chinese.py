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

    def side(group: str) -> dict[str, object]:
        return {
            key: _BOTH.sub(group, value) if isinstance(value, str) else value for key, value in values.items()
        }

    first, second = english(template, **side(r"\1")), chinese(template, **side(r"\2"))
    return first if first == second else f"\ufdd0{first}\ufdd1{second}\ufdd2"


def speaker(language: str | None) -> Say:
    """Choose the copy for a language tag such as `zh-CN`. English is the fallback."""
    return chinese if (language or "").lower().startswith("zh") else english
