"""What stands before a text's answer and is no part of it: a notice, front matter or a page's menu."""

import re
from html import unescape

from toolview.cards.front_matter import front_matter_of
from toolview.cards.summaries.text_lines import without_markup

# "[Page 1]", or a warning to the model that what follows is untrusted. Any other notice may be the news.
_NOTICE = re.compile(r"\[(?:Page \d+|(?=[^][]{0,80}\bUNTRUSTED\b)[^][]{2,500})\]\n+(?=\S)")
# "[model:small] [thread_id:7]", on a line of its own
_SETTINGS_OF_THE_CALL = re.compile(
    r"(?:\[(?:model|(?:thread|session|request)_id): ?[^][\s]{1,80}\] ?)+\n+(?=\S)"
)
# "[Home](/)" or "METADATA: {"
_MENU_OR_DATA = re.compile(r"!?\[[^][\n]*\]\(|(?i:metadata): \{")
# A main heading, within the first lines
_LATE_TITLE = re.compile(r"(?:.*\n){1,7}?\n# (\S.{0,120})(?:\n\n|\n?\Z)")
# "The script returned:", and then one line in a fence
_VALUE_AFTER_ITS_LEAD = re.compile(r"(?P<lead>.{1,200}:)\n+```\w*\n(?P<value>.+)\n```\s*")
_XML_DECLARATION = re.compile(r"<\?xml [^<>]{1,200}\?>\s*(?:<!-- Generat[^<>]{1,200}-->\s*)?(?=<)")
_PAGE = re.compile(r"\s*<(?:!doctype html|html)\b.*?<title>([^<]{1,300})</title>", re.IGNORECASE | re.DOTALL)


def title_of_a_page(text: str) -> str | None:
    """Give the title of a text that is a whole page of HTML."""
    found = _PAGE.match(text)
    return " ".join(unescape(found[1]).split()) if found else None


def after_its_preamble(text: str) -> str:
    if notice := _NOTICE.match(text) or _SETTINGS_OF_THE_CALL.match(text) or _XML_DECLARATION.match(text):
        text = text[notice.end() :]
    front_matter = front_matter_of(text)
    # Front matter that names its document has the row's answer.
    if front_matter is None or front_matter.title:
        return text
    document = text[len(front_matter.text) :]
    return document if document.lstrip().startswith("#") else text


def lead_with_its_value(text: str) -> str | None:
    announced = _VALUE_AFTER_ITS_LEAD.fullmatch(text)
    return f"{announced['lead']} {announced['value']}" if announced else None


def late_title(text: str) -> str | None:
    """Give a document's only main heading, where a menu or a line of data stands before it."""
    found = _LATE_TITLE.match(text) if _MENU_OR_DATA.match(text) else None
    return without_markup(found[1]) if found and text.count("\n# ") == 1 else None
