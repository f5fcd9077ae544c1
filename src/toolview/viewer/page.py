"""The one page, with its script and style inside it and a policy that allows nothing else."""

import base64
import hashlib
from functools import cache
from html import escape
from pathlib import Path
from typing import NamedTuple

from toolview.render.browser import assets

_CLIENT = Path(__file__).parent / "client"


class Page(NamedTuple):
    """Data can go between `start` and `end`."""

    start: str
    end: str
    policy: str


@cache
def page(title: str, *, live: bool) -> Page:
    script = f'"use strict";\n{assets.join_modules(_CLIENT / "main.js")}'
    style = assets.stylesheet() + "".join(
        (_CLIENT / name).read_text("utf-8") for name in ("viewer.css", "pages/overviews.css")
    )
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; img-src data:; "
        f"base-uri 'none'; form-action 'none'; connect-src {_source('self' if live else 'none')}"
    )
    start = (
        '<!doctype html>\n<html lang="en" class="tv"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="referrer" content="no-referrer"><link rel="icon" href="data:,">'
        f"<title>{escape(title)}</title><style>{style}</style></head>\n"
        "<body><noscript>This page needs JavaScript.</noscript>\n"
    )
    return Page(start, f"<script>{script}</script></body></html>\n", policy)


def _digest(text: str) -> str:
    return _source(f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}")


def _source(name: str) -> str:
    return f"'{name}'"
