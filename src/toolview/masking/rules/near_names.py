"""A value that stands beside a secret name, with no sign between them."""

import re
from collections.abc import Iterator
from string import ascii_letters, digits

from toolview.masking import value_bounds
from toolview.masking.rule import EXAMPLE_SECRET, CuedText, rule
from toolview.masking.rules import command_lines
from toolview.masking.secret_names import (
    Confidence,
    SecretName,
    confidence_of,
    is_made_by_a_machine,
    is_metadata_key,
)
from toolview.masking.secret_values import (
    is_code,
    is_common_word,
    is_generated_word,
    is_secret,
    is_secret_on_its_own_line,
    looks_secret,
)
from toolview.masking.value_bounds import Bounds, closes_a_string, line_end, line_start, quoted_string

# `password x`, `password is x`, `password | x` and `password,x`.
_BESIDE = re.compile(
    r"""["'`*]{0,2}(?:[ \t]*[|│┃║,][ \t]*|[ \t]+(?:(?:is|was|to|is now|is set to|set to):? +)?)\*{0,2}""",
    re.IGNORECASE,
)
# What may stand before the name in a row's first cell: `| db.` or `| Admin `.
_ROW_START = re.compile(r"[\s|│┃║]*[\w/.:-]*(?: [A-Za-z]+){0,2} ?")
_CELL_BREAK = re.compile(r"[ \t]*[|│┃║\t][ \t]*| {2,}")
_CELL = re.compile(r"(?:[^\s|│┃║]| (?=[^\s|│┃║]))+")
# From an option to its value: a space, or `", ` in a list of arguments.
_OPTION = re.compile(r"""["']?,\s*(?=["'])| +""")
# The name as a string, and the next argument: define('KEY', …), getenv("KEY", default=…), ("KEY") or ….
_NEXT_ARGUMENT = re.compile(r"""["'](?:\s*,\s*(?:default ?= ?)?|\)\s*\{\s*|[ }]*\)\.(?:fill|type)\()""")
_CALL = re.compile(r"\s?\(\s*")
_NEXT_STRING = re.compile(r"""["'],\s*""")
_NEXT_VARIABLE = re.compile(r"""["'],\s*([\w.]{1,100})\s*\)""")
_NEAR = 80
# A word of its own, and not a part of a path, an address or an id with a prefix.
_LONG_WORD = re.compile(r"(?<![\w./+-])[A-Za-z0-9]{16,160}+(?![\w/+-]|\.\w)")
_ALPHANUMERIC_AS_A = bytes.maketrans((ascii_letters + digits).encode(), b"a" * 62)
# `request_id": "`, right before a value.
_KEY_BEFORE = re.compile(r"""(\w+)["']?\s?[:=]?\s?["']?\Z""")
# A long word alone on the next line, also after an empty line or a code fence.
# An arrow or a bar ends a line number, and the line is read again without that.
_LONE_WORD = re.compile(r"\n(?:```\w*\n|\r?\n){0,2}[ \t]*[\"']?([^\s\"'→│]{16,4000}+)[\"']?[ \t\r]*(?=\n|\Z)")


@rule("word beside a name", masks="requirepass «swordfish9»", leaves="The password is required.")
def words_beside_names(cued: CuedText) -> Iterator[Bounds]:
    text = cued.text
    for name in cued.names:
        if gap := _BESIDE.match(text, name.end):
            yield from _word_beside(text, gap, name)


def _word_beside(text: str, gap: re.Match[str], name: SecretName) -> Iterator[Bounds]:
    if "," in gap[0] and (gap[0] not in (",", '",') or line_start(text, name.start) < name.start - 1):
        return
    at = gap.end()
    string = None
    if not closes_a_string(text, at):
        string = quoted_string(text, at)
    bounds = string or value_bounds.word(text, at)
    value = text[slice(*bounds)]
    # PASSWORD 'x' in SQL, #define API_KEY "x", and ENV API_KEY x.
    is_set = (string and name.text.isupper()) or text.endswith(("ENV ", "configure set "), 0, name.start)
    if is_set and gap[0].isspace():
        if is_secret(value, name):
            yield bounds
    elif looks_secret(value, name.confidence) and not is_code(value):
        yield bounds


@rule(
    "cell beside a name",
    masks=f"| db_password | text | «{EXAMPLE_SECRET}» |",
    leaves="| password | varchar(255) | not null |",
)
def cells_beside_names(cued: CuedText) -> Iterator[Bounds]:
    """Find the secret in a row whose first cell is a secret name."""
    text = cued.text
    for name in cued.names:
        gap = _CELL_BREAK.match(text, name.end)
        if gap is None or not _ROW_START.fullmatch(text, line_start(text, name.start), name.start):
            continue
        cells = list(_CELL.finditer(text, gap.end(), line_end(text, name.end)))
        # Among several cells, some are ids and hashes.
        confidence = name.confidence if len(cells) == 1 else Confidence.LOW
        for cell in cells:
            words = cell[0].split()
            is_data = len(words) < 3 and not cell[0].startswith("=") and not is_code(cell[0])
            if is_data and any(looks_secret(word, confidence) for word in words):
                yield cell.span()


@rule("option", masks="deploy --password «swordfish»", leaves="usage: deploy --password PASSWORD")
def options(cued: CuedText) -> Iterator[Bounds]:
    text = cued.text
    for name in cued.names:
        if not name.text.startswith("-"):
            continue
        gap = _OPTION.match(text, name.end)
        # In a program's help, two spaces lead to the option's meaning.
        if gap is None or gap[0].startswith("  "):
            continue
        for bounds in command_lines.argument(text, gap.end()):
            value = text[slice(*bounds)]
            is_a_metavariable = value.isupper() and not looks_secret(value)
            if not is_a_metavariable and not is_common_word(value) and is_secret(value, name):
                yield bounds


@rule("argument", masks="define('DB_PASSWORD', '«swordfish»');", leaves='fields = ("password", "email")')
def arguments(cued: CuedText) -> Iterator[Bounds]:
    text = cued.text
    for name in cued.names:
        gap = _NEXT_ARGUMENT.match(text, name.end) or _CALL.match(text, name.end)
        if gap is None:
            continue
        bounds = quoted_string(text, gap.end())
        if not bounds or text.startswith(":", bounds[1] + 1):
            continue
        value = text[slice(*bounds)]
        # A list of names, as in ("password", "email"), looks the same. Its items are ordinary words.
        if looks_secret(value, name.confidence):
            yield bounds
        if _is_a_set_method(name) and "(" in gap[0]:
            yield from (
                each for each in _set_values(text, name, bounds) if is_secret(text[slice(*each)], name)
            )
        elif _is_a_setter(text, name, value):
            yield bounds


def _set_values(text: str, name: SecretName, first: Bounds) -> set[Bounds]:
    """Give the strings that may be what a method sets. In setApiKey("service", "…") the first is not."""
    last = _last_string(text, first)
    if not is_made_by_a_machine(name.text):
        return {first, last}
    variable = _NEXT_VARIABLE.match(text, last[1])
    if variable and confidence_of(variable[1]):
        return set()
    return {last}


def _last_string(text: str, bounds: Bounds) -> Bounds:
    """Find the last of the strings that follow each other as arguments."""
    while (comma := _NEXT_STRING.match(text, bounds[1])) and (following := quoted_string(text, comma.end())):
        bounds = following
    return bounds


def _is_a_set_method(name: SecretName) -> bool:
    return name.text.rpartition(".")[2].startswith("set")


def _is_a_setter(text: str, name: SecretName, value: str) -> bool:
    call = text[max(0, name.start - 12) : name.start].lower()
    is_defined = any(word in call for word in ("define(", "getenv(", "environ.get("))
    return (is_defined or _is_a_set_method(name)) and is_secret(value, name)


@rule(
    "line under a name",
    masks=f"$ gh auth token\n«{EXAMPLE_SECRET}»",
    leaves="$ git log -1 --format=%H token.py\n" + "12ab" * 10,
)
def lines_under_names(cued: CuedText) -> Iterator[Bounds]:
    """Find a random word that is alone on the line after a secret name, as `gh auth token` prints one."""
    text = cued.text
    for name in cued.names:
        if name.confidence == Confidence.LOW:
            continue
        below = _LONE_WORD.match(text, line_end(text, name.end))
        if below and "=" not in below[1].rstrip("=") and is_secret_on_its_own_line(below[1]):
            yield below.span(1)


@rule(
    "random word near a name",
    masks=f"UPDATE config SET value = '«{EXAMPLE_SECRET}»' WHERE name = 'api_secret';",
    leaves=f'{{"password": null, "request_id": "{EXAMPLE_SECRET}"}}',
)
def random_words_near_names(cued: CuedText) -> Iterator[Bounds]:
    """Find a word that only a machine would make near a secret name, whatever the syntax."""
    text = cued.text
    # Most texts have no 16 letters and digits in a row, and this says so quicker than the pattern.
    if b"a" * 16 not in text.encode(errors="replace").translate(_ALPHANUMERIC_AS_A):
        return
    at = 0
    for name in cued.names:
        if name.confidence == Confidence.LOW:
            continue
        at = max(at, name.start - _NEAR)
        while (word := _LONG_WORD.search(text, at, name.end + 3 * _NEAR)) and word.start() < name.end + _NEAR:
            at = word.end()
            if is_generated_word(word[0]) and not _has_metadata_key(text, word.start()):
                yield word.span()
        at = max(at, name.end)


def _has_metadata_key(text: str, value_start: int) -> bool:
    """Say whether a value has a key such as `request_id`."""
    key = _KEY_BEFORE.search(text, max(0, value_start - 40), value_start)
    return key is not None and is_metadata_key(key[1])


RULES = [options, arguments, words_beside_names, cells_beside_names, lines_under_names]
