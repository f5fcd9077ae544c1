"""An exported page's calls and messages, in compressed chunks. `feeds/exported.js` reads them."""

import base64
import zlib
from collections.abc import Container, Iterator
from typing import Any, NamedTuple

from toolview.cards.row import Row
from toolview.core import exact_json
from toolview.core.model import Media, Message
from toolview.core.phrases import english
from toolview.export.masked_log import Loaded
from toolview.render.html.rows import paint_body
from toolview.render.html.whole_tables import exported_tables
from toolview.render.layout import lay_out_row
from toolview.render.translation import bilingual, chinese
from toolview.viewer import feed

CARD_LINES = 1000
"""A longer card is cut. Its raw result is always whole."""
CHUNK_BYTES = 1_000_000
_MOSTLY = 0.9
_GZIP_FORMAT = 16 + zlib.MAX_WBITS


class Chunk(NamedTuple):
    positions: list[int]
    data: bytes


def chunks(loaded: Iterator[Loaded], coloured: Container[int]) -> list[Chunk]:
    """Pack some entries. Those whose positions are `coloured` get syntax colours."""
    packed = []
    members: dict[int, bytes] = {}
    size = 0
    for position, item in loaded:
        member = b'"%d":%s' % (position, exact_json.dumps_bytes(_record(item, position in coloured)))
        is_mostly_images = _is_mostly_images(item, len(member))
        if members and (is_mostly_images or size > CHUNK_BYTES):
            packed.append(_chunk(members))
            members, size = {}, 0
        if is_mostly_images:
            # An image is compressed already, so a search for repeats in it would only take time.
            packed.append(_chunk({position: member}, zlib.Z_HUFFMAN_ONLY))
        else:
            members[position] = member
            size += len(member)
    return [*packed, _chunk(members)] if members else packed


def listing(fields: dict[str, Any]) -> bytes:
    return script("listing", _packed(exact_json.dumps_bytes(fields)))


def script(name: str, data: bytes) -> bytes:
    return b'<script type="application/gzip" id="%s">%s</script>\n' % (name.encode(), data)


def _is_mostly_images(item: Row | Message, size: int) -> bool:
    if isinstance(item, Message) or item.call.result is None:
        return False
    images = [part.data or "" for part in item.call.result.content if isinstance(part, Media)]
    return sum(map(len, images)) > size * _MOSTLY


def _chunk(members: dict[int, bytes], strategy: int = zlib.Z_DEFAULT_STRATEGY) -> Chunk:
    return Chunk(list(members), _packed(b"{%s}" % b",".join(members.values()), strategy))


def _packed(source: bytes, strategy: int = zlib.Z_DEFAULT_STRATEGY) -> bytes:
    compressor = zlib.compressobj(level=3, wbits=_GZIP_FORMAT, strategy=strategy)
    return base64.b64encode(compressor.compress(source) + compressor.flush())


def _record(item: Row | Message, colours: bool) -> dict[str, Any]:
    if isinstance(item, Message):
        searched = "" if item.role == "reasoning" else item.text
        return feed.message_details(item, colours=colours) | {"text": searched}
    # The page's policy allows no script but its own, so escaping is not the only wall here either.
    body = lay_out_row(item, CARD_LINES, bilingual, colours=colours)
    html = paint_body(body, bilingual, colours=colours)
    drawn = {"html": html, "card": item.card and item.card.tag, "more": False}
    details = feed.call_details(item, english) | {"resultInChinese": item.result_summary(chinese)}
    tables = exported_tables(item, body, bilingual)
    return details | {"sources": feed.sources(item), "drawn": drawn, "tables": tables}
