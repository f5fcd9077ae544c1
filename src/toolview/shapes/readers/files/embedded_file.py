"""An embedded resource that is the file that was asked for."""

import re
from urllib.parse import unquote

from msgspec import structs

from toolview.cards import Card, GenericCard
from toolview.core import explaining
from toolview.core.model import Resource, Text
from toolview.shapes.claims import line_numbers
from toolview.shapes.input.request import ToolRequest

# A remark that may mean that a resource is only a part of its file.
_MAY_BE_A_PART = re.compile(r"\blines?\b|trunc|partial|\bonly\b|\bfirst\b", re.IGNORECASE)


def embedded_file(request: ToolRequest) -> Card | None:
    content = request.call.result.content if request.call.result else ()
    others = [item for item in content if not isinstance(item, Text)]
    if len(others) != 1 or not isinstance(file := others[0], Resource) or file.text is None:
        return None
    path = request.path
    if path is None or not f"/{unquote(file.uri)}".endswith(f"/{path.lstrip('/')}"):
        return None
    remark = "\n".join(item.text for item in content if isinstance(item, Text))
    if _MAY_BE_A_PART.search(remark):
        return None
    card = line_numbers.as_asked(request, path, file.text)
    if isinstance(card, GenericCard):
        return None
    explaining.note("The result states that its resource is the file, so it is a read card.")
    return structs.replace(card, note=remark or None, fields={"uri": file.uri})
