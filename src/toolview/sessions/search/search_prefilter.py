"""Rules out a log or a call by its bytes, without reading it. Where that is unsure, it rules out nothing.

Quotes, backslashes and the like may be escaped in a log, so it looks only for the words of a text.
A call can hold the text only if it has all of them.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

import stringzilla
from msgspec import UNSET, structs

from toolview.agents import AGENTS, agent_named, stored_folders
from toolview.agents.agent import Agent
from toolview.core import exact_json
from toolview.core.errors import ToolviewError
from toolview.core.files import open_shared
from toolview.core.model import Call, Media
from toolview.logs.decoding import Decoder
from toolview.logs.index import CallRef
from toolview.logs.line_source import MAX_RECORD_BYTES
from toolview.logs.location import Location
from toolview.logs.zstd_frames import Damage
from toolview.sessions.log import Log
from toolview.sessions.search.disguised_text import undisguised

Word = tuple[bytes, ...]
"""The spellings of a word, in lower case. A log that has the word has one of them."""

# A file's name is one word. A reader or a card may have joined the parts of a path or of a wire name.
_WORD = re.compile(r"[a-z0-9]+(?:[-_.][a-z0-9]+)*")
_PART_OF_A_TIME = re.compile(r"[-.\dt]+")
_FIRST_CASELESS, _LAST_CASELESS = "\u3040", "\ud7a3"
_MOST_WORDS, _LONGEST_WORD = 6, 24
_LOWER_CASE_IS_ASCII = {"k": "\u212a", "i": "\u0130"}
# A block of this size stays in the processor's cache while it is searched several times.
_CHUNK_BYTES = 100_000
# What any call may hold although its log need not: the prefix of a wire name, MCP's and JSON's own words,
# and the names that cards give to columns. A test over the corpus notices one that is missing here.
_COMMON_WORDS = "mcp structuredcontent uri true false null location title snippet path count"
_LOWER_CASE = bytes(range(256)).lower()


class _Unsure(Exception):
    """The bytes cannot be judged."""


class SearchPrefilter:
    def __init__(self, text: str) -> None:
        words = _words_of(text.lower())
        self._words = _missing(words, _COMMON_WORDS.encode())
        self._words_in_any_log = _missing(self._words, b"".join(map(_added_by, AGENTS)))
        self._missing_in_folder: dict[str, list[Word]] = {}

    def allows_call(self, log: Log, ref: CallRef) -> bool:
        if not self._words or log.agent is None:
            return True
        data = b"\n".join([(ref.name or "").encode(), _added_by(log.agent), *log.records_of(ref)])
        mark = log.agent.stored_mark
        return not _missing(self._words, data) or (bool(mark) and not _missing([(mark,)], data))

    def allows_card(self, call: Call) -> bool:
        """Judge by a loaded call, which lacks its records' ids and keys. A screenshot's bytes are no text."""
        agent, result = agent_named(call.agent), call.result
        if not self._words or agent is None:
            return True
        if result is None:
            return False
        content = [
            structs.replace(item, data=None) if isinstance(item, Media) else item for item in result.content
        ]
        beside = [each for each in (result.meta, result.structured, result.mcp_meta) if each is not UNSET]
        values = [call.name, call.arguments, call.subject, call.cwd, result.report, *beside]
        source = exact_json.dumps([*values, *map(structs.astuple, content)])
        return not _missing(self._words, _added_by(agent) + source.encode("utf-8", "replace"))

    def allows_log(self, location: Location) -> bool:
        if not os.path.isfile(location.path):
            return True
        try:
            missing = _missing_in_all(self._words_in_any_log, _blocks_of(location))
        except (_Unsure, OSError, ToolviewError):
            # What is wrong with the log is said when it is read.
            return True
        folders = stored_folders(location.path)
        return not missing or any(set(missing).isdisjoint(self._missing_in(folder)) for folder in folders)

    def _missing_in(self, folder: str) -> list[Word]:
        """Give the words that no stored result in a folder has. Many sessions may share the folder."""
        if folder not in self._missing_in_folder:
            try:
                missing = _missing_in_all(self._words_in_any_log, _blocks_under(folder))
            except (_Unsure, OSError):
                missing = []
            self._missing_in_folder[folder] = missing
        return self._missing_in_folder[folder]


def _words_of(text: str) -> list[Word]:
    """Give the longest words, which are likely to be the rarest."""
    words = [
        _spellings(word[:_LONGEST_WORD]) for word in sorted(set(_WORD.findall(text)), key=len, reverse=True)
    ]
    caseless = [character for character in text if _FIRST_CASELESS <= character <= _LAST_CASELESS]
    for character in caseless[:2]:
        encoded = character.encode()
        as_git_quotes_it = f"\\{encoded[0]:o}"
        words.insert(0, (encoded, f"u{ord(character):04x}".encode(), as_git_quotes_it.encode()))
    return words[:_MOST_WORDS]


def _spellings(word: str) -> Word:
    if _PART_OF_A_TIME.fullmatch(word):
        # A card writes Python's `datetime.date(2026, 5, 1)` as 2026-05-01.
        return word.encode(), b"datetime."
    others = [capital for letter, capital in _LOWER_CASE_IS_ASCII.items() if letter in word]
    return tuple(each.encode() for each in [word, *others, *(f"\\u{ord(other):04x}" for other in others)])


def _added_by(agent: Agent) -> bytes:
    return " ".join([*agent.added_words, ""]).encode()


def _missing(words: list[Word], data: bytes) -> list[Word]:
    # Python's own `lower` and `in` take three and ten times as long.
    lowered = stringzilla.translate(data, _LOWER_CASE)
    if missing := _absent_from(lowered, words):
        return _absent_from(undisguised(data, lowered, [word[0] for word in missing]), missing)
    return []


def _absent_from(lowered: bytes, words: list[Word]) -> list[Word]:
    return [word for word in words if not any(stringzilla.contains(lowered, each) for each in word)]


def _missing_in_all(words: list[Word], blocks: Iterator[bytes]) -> list[Word]:
    while words and (block := next(blocks, None)) is not None:
        words = _missing(words, block)
    return words


def _blocks_of(location: Location) -> Iterator[bytes]:
    """Give a log's records, several at a time."""
    if location.container is None:
        yield from _whole_lines(_unpacked(location.path))
        return
    with closing(location.open()) as source:
        yield from source.blocks(_give_up)


def _give_up(problem: str) -> None:
    raise _Unsure(problem)


def _blocks_under(folder: str) -> Iterator[bytes]:
    for inner, _, names in os.walk(folder):
        for path in (Path(inner, name) for name in names):
            if path.is_file() and not path.is_symlink():
                yield from _whole_lines(_unpacked(path))


def _unpacked(path: Path) -> Iterator[bytes | Damage]:
    decoder = Decoder()
    with open_shared(path) as file:
        while chunk := file.read(_CHUNK_BYTES):
            yield from decoder.feed(chunk)
    yield from decoder.drain()


def _whole_lines(pieces: Iterable[bytes | Damage]) -> Iterator[bytes]:
    """Give blocks, so that each line stands whole in one. The start of a block's last line comes again."""
    held: list[bytes] = []
    size = 0
    for piece in pieces:
        if isinstance(piece, Damage) or size > MAX_RECORD_BYTES:
            raise _Unsure
        held.append(piece)
        size += len(piece)
        # A compressed log comes in many small pieces.
        if size >= _CHUNK_BYTES and (end := piece.rfind(b"\n")) >= 0:
            yield b"".join(held)
            held, size = [piece[end:]], len(piece) - end
    yield b"".join(held)
