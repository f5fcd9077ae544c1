"""Lets the shapes compete for a text or a value, and checks the winners. Their order means nothing.

Of several readings of one segment, the one with the strongest evidence wins. What lies inside a segment that
has been read is its content. Where segments cross, or readings are equally strong, the text stays as it is.
"""

from bisect import bisect_right, insort
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from msgspec import structs

from toolview.cards import Block, Card, CardBlock, JsonCard
from toolview.cards.registry import Shape
from toolview.core import explaining
from toolview.shapes import prose
from toolview.shapes.claims import paging_fields, paging_sentences
from toolview.shapes.evidence import HINTED, STATED
from toolview.shapes.input.envelopes import Enveloped, open_envelopes
from toolview.shapes.input.sample import Sample
from toolview.shapes.roles_by_tool import with_roles_by_tool
from toolview.shapes.shape import Bounds, Reading, TextShape, ValueShape
from toolview.shapes.word_check import lost_words

T = TypeVar("T")

MAX_SEGMENTS = 200
"""Of one shape, in one text. A text with more is better read as it is."""


class Candidate(NamedTuple):
    name: str
    reading: Reading

    @property
    def strength(self) -> tuple[bool, bool, bool, int]:
        reading = self.reading
        return reading.is_the_users, STATED in reading.evidence, reading.is_verbatim, reading.evidence


class Segment(NamedTuple):
    start: int
    end: int
    winner: Candidate


class Engine:
    def __init__(self, shapes: Iterable[TextShape | ValueShape], added: Sequence[Shape] = ()) -> None:
        """The `added` shapes are those of other packages, whose word is taken before any other."""
        shapes = list(shapes)
        self._text_shapes = [shape for shape in shapes if isinstance(shape, TextShape)]
        self._segment_shapes = [shape for shape in self._text_shapes if shape.find]
        self._value_shapes = [shape for shape in shapes if isinstance(shape, ValueShape)]
        self._added = added

    def read_text(self, sample: Sample) -> list[Block]:
        """Give one card for a text that is wholly one shape, and otherwise its cards among its words."""
        if whole := self._winner_for_text(sample, self._text_shapes):
            segments = [Segment(0, len(sample.text), whole)]
        else:
            segments = _without_crossings(self._outermost_segments(sample))
            if segments and prose.is_document(sample.text):
                explaining.note("The text is a document, so its tables and examples stay a part of it.")
                segments = [each for each in segments if each.winner.reading.evidence & (HINTED | STATED)]
        parts = _split(sample.text, segments)
        return prose.among_cards(paging_sentences.mark_page(parts, sample.request))

    def read_segment(self, sample: Sample) -> Card | None:
        """Read a segment that is wholly one shape."""
        shapes = [shape for shape in self._segment_shapes if not shape.needs_its_finder]
        winner = self._winner_for_text(sample, shapes)
        return winner.reading.card if winner else None

    def read_value(self, sample: Sample, value: Any, keys: tuple[str, ...] = ()) -> Card:
        """Read a value: the outermost part of it that has a shape, and otherwise all of it as it is."""
        for given in open_envelopes(Enveloped(sample, value, keys)):
            candidates = [_offer(shape.name, shape.read, given) for shape in self._value_shapes]
            winner = _strongest(candidates, given.value)
            if winner and winner.reading.card:
                fields = given.with_outer(winner.reading.card.fields)
                return _in_view_of_the_call(structs.replace(winner.reading.card, fields=fields), sample)
            if winner:
                break
        explaining.note("No shape has the value, so it is a json card.")
        return _in_view_of_the_call(JsonCard(value), sample)

    def read_by_added_shape(self, sample: Sample) -> Card | None:
        return next(filter(None, (shape(sample.request.call, sample.text) for shape in self._added)), None)

    def _winner_for_text(self, sample: Sample, shapes: Iterable[TextShape]) -> Candidate | None:
        if sample.is_segment and (card := self.read_by_added_shape(sample)):
            return Candidate("an added shape", Reading(card, STATED))
        return _strongest([_offer(shape.name, shape.read, sample) for shape in shapes], sample.text)

    def _outermost_segments(self, sample: Sample) -> list[Segment]:
        """Read the longest segments first, since what lies inside one need not be read."""
        found = self._find_segments(sample.text)
        segments: list[Segment] = []
        tries: Counter[str] = Counter()
        for start, end in sorted(found, key=lambda bounds: (bounds[0] - bounds[1], bounds[0])):
            before = bisect_right(segments, start, key=lambda segment: segment.start)
            if before and segments[before - 1].end >= end:
                continue
            shapes = found[start, end]
            tries.update(shape.name for shape in shapes)
            if any(tries[shape.name] > MAX_SEGMENTS for shape in shapes):
                explaining.note(f"The text has over {MAX_SEGMENTS} segments of one kind, and stays as it is.")
                return []
            if winner := self._winner_for_text(sample.segment(sample.text[start:end]), shapes):
                insort(segments, Segment(start, end, winner), key=lambda segment: segment.start)
        return segments

    def _find_segments(self, text: str) -> dict[Bounds, list[TextShape]]:
        found: dict[Bounds, list[TextShape]] = {}
        for shape in self._segment_shapes:
            assert shape.find
            for start, end in shape.find(text):
                if _ends_with_its_format(shape, text, end):
                    found.setdefault((start, end), []).append(shape)
        return found


def _in_view_of_the_call(card: Card, sample: Sample) -> Card:
    return with_roles_by_tool(paging_fields.mark_page(card, sample.request), sample.request)


def _ends_with_its_format(shape: TextShape, text: str, end: int) -> bool:
    if shape.continuation and text.startswith("\n", end) and shape.continuation.match(text, end + 1):
        explaining.note(f"The shape {shape.name} was refused: its segment ends before its format does.")
        return False
    return True


def _offer(name: str, read: Callable[[T], Reading | None], given: T) -> Candidate | None:
    try:
        reading = read(given)
    except ValueError:
        return None
    return Candidate(name, reading) if reading else None


def _strongest(offers: list[Candidate | None], source: Any) -> Candidate | None:
    """Give the strongest candidate that holds all of its source. After a tie, one that has no card."""
    waiting = sorted(filter(None, offers), key=lambda candidate: (candidate.strength, candidate.name))
    best: list[Candidate] = []
    while waiting and (not best or waiting[-1].strength == best[0].strength):
        if _holds_every_word(candidate := waiting.pop(), source):
            best.append(candidate)
    if not best:
        return None
    winner = best[0]
    if any(rival.reading.card != winner.reading.card for rival in best[1:]):
        names = " and ".join(candidate.name for candidate in best)
        explaining.note(
            f"The shapes {names} are equally strong ({winner.reading.evidence}), so none is used."
        )
        return Candidate(names, winner.reading._replace(card=None))
    if explaining.is_on():
        _explain(winner, waiting)
    return winner


def _holds_every_word(candidate: Candidate, source: Any) -> bool:
    reading = candidate.reading
    if reading.card is None or reading.is_checked:
        return True
    if lost := lost_words(source, reading.card, reading.syntax):
        explaining.note(f"The shape {candidate.name} was refused: its card lacks the word {min(lost)!r}.")
    return not lost


def _explain(winner: Candidate, losers: list[Candidate]) -> None:
    card, evidence = winner.reading.card, winner.reading.evidence
    outcome = f"gave a {card.tag} card" if card else "kept its text as written"
    explaining.note(f"The shape {winner.name} {outcome}. Its evidence: {evidence}.")
    for loser in losers:
        why = "its evidence is weaker"
        if winner.reading.is_the_users:
            why = "the user's own recipe comes first"
        elif winner.reading.is_verbatim and not loser.reading.is_verbatim:
            why = "what it read is the other's content"
        explaining.note(f"The shape {loser.name} ({loser.reading.evidence}) lost to {winner.name}: {why}.")


def _without_crossings(segments: list[Segment]) -> list[Segment]:
    """Keep each segment that is stronger than all that it crosses. None lies inside another."""
    beaten: set[int] = set()
    for at, first in enumerate(segments):
        for other_at in range(at + 1, len(segments)):
            second = segments[other_at]
            if second.start >= first.end:
                break
            explaining.note(f"The segments of {first.winner.name} and {second.winner.name} cross.")
            if first.winner.strength <= second.winner.strength:
                beaten.add(at)
            if second.winner.strength <= first.winner.strength:
                beaten.add(other_at)
    return [segment for at, segment in enumerate(segments) if at not in beaten]


def _split(text: str, segments: list[Segment]) -> list[str | Block]:
    parts: list[str | Block] = []
    at = 0
    for start, end, winner in segments:
        if winner.reading.card:
            parts += [text[at:start], CardBlock.of(winner.reading.card)]
            at = end
    return [part for part in [*parts, text[at:]] if part != ""]
