"""About how many tokens a model makes of a text or an image. No tokenizer is needed."""

import base64
import io
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from toolview.core.model import Content, Media, Resource
from toolview.core.phrases import Say

_SAMPLES, _SAMPLE_CHARACTERS = 16, 256
_PIXELS_A_TOKEN = 750
_MOST_IMAGE_TOKENS = 1600
"""Services scale a larger image down to about this."""
_IMAGE_HEADER_CHARACTERS, _PNG_HEADER_CHARACTERS = 100_000, 100

UNRECORDED_PART = Media("application/octet-stream")
"""Stands for something that the model received, and that the log lacks."""


class TokenRates(NamedTuple):
    """The tokens that one character of each class costs. `wide` is for Chinese, emoji and the like."""

    letter: float
    digit: float
    sign: float
    line_end: float
    space: float
    accented: float
    wide: float


# The first five rates of each are fitted to public logs. The last two follow the providers' rules of thumb.
USUAL_RATES = TokenRates(0.19, 0.96, 0.49, 0.28, 0.23, 0.3, 0.8)
CLAUDE_RATES = TokenRates(0.31, 1.03, 0.53, 1.57, 0.05, 0.45, 1.0)


class Estimate(NamedTuple):
    """`tokens` is None where nothing is known. With `lacks_a_part`, the true figure is higher."""

    tokens: int | None = None
    lacks_a_part: bool = False

    @property
    def is_lower_bound(self) -> bool:
        return self.lacks_a_part and self.tokens is not None

    def plus(self, other: "Estimate") -> "Estimate":
        tokens = self.tokens
        if other.tokens is not None:
            tokens = (tokens or 0) + other.tokens
        return Estimate(tokens, self.lacks_a_part or other.lacks_a_part)

    def in_words(self, say: Say) -> str:
        """Write it for a sentence, as in "at least ≈ 18,000"."""
        about = estimate_in_words(self.tokens)
        return say("at least {about}", about=about) if self.is_lower_bound else about

    def in_a_table(self) -> str:
        """Write it for a column, as in "≥ 18,000". "At least 0" would say nothing."""
        if not self.lacks_a_part:
            return estimate_in_words(self.tokens)
        return estimate_in_words(self.tokens or None).replace("≈", "≥")


NOTHING_YET = Estimate()
UNKNOWN = Estimate(None, lacks_a_part=True)


def _class_of(byte: int) -> int:
    """Give the place in `TokenRates` for a byte of UTF-8. One that continues a character has none."""
    if byte >= 0xC0:
        return TokenRates._fields.index("wide" if byte >= 0xE0 else "accented")
    if byte >= 0x80:
        return len(TokenRates._fields)
    character = chr(byte)
    names = {"\n": "line_end", " ": "space", "\t": "space"}
    name = (
        "letter" if character.isalpha() else "digit" if character.isdigit() else names.get(character, "sign")
    )
    return TokenRates._fields.index(name)


_CLASSES = bytes(map(_class_of, range(256)))


def tokens_of_text(text: str, rates: TokenRates = USUAL_RATES) -> int:
    if not text:
        return 0
    sample = _even_sample(text)
    classes = sample.encode(errors="replace").translate(_CLASSES)
    tokens = sum([rate * classes.count(place) for place, rate in enumerate(rates)])
    return max(1, round(tokens * len(text) / len(sample)))


def _even_sample(text: str) -> str:
    """Take pieces from all over a long text, so that its estimate takes no longer than a short one's."""
    if len(text) <= _SAMPLES * _SAMPLE_CHARACTERS:
        return text
    starts = [len(text) * number // _SAMPLES for number in range(_SAMPLES)]
    return "".join([text[start : start + _SAMPLE_CHARACTERS] for start in starts])


def estimate_content(content: Iterable[Content], rates: TokenRates = USUAL_RATES) -> Estimate:
    """Add up texts and images. The cost of anything else, such as a sound or a PDF, is unknown."""
    total, lacks_a_part = 0, False
    for item in content:
        if isinstance(item, Resource):
            words = filter(None, [item.uri, item.name, item.description, item.text])
            total += tokens_of_text(" ".join(words), rates)
        elif not isinstance(item, Media):
            total += tokens_of_text(item.text, rates)
        elif item.media_type.startswith("image/"):
            total += _tokens_of_image(item)
        else:
            lacks_a_part = True
    return UNKNOWN if lacks_a_part and not total else Estimate(total, lacks_a_part)


def _tokens_of_image(image: Media) -> int:
    """An image whose size is not known counts as a large one."""
    width, height = image.width or 0, image.height or 0
    if image.data and not (width and height):
        import imagesize

        # A PNG has its size in its first bytes, and a JPEG may have a thumbnail first.
        header = image.data[
            : _PNG_HEADER_CHARACTERS if image.data.startswith("iVBOR") else _IMAGE_HEADER_CHARACTERS
        ]
        with suppress(ValueError):
            width, height = imagesize.get(io.BytesIO(base64.b64decode(header)))
    if min(width, height) <= 0:
        return _MOST_IMAGE_TOKENS
    return min(_MOST_IMAGE_TOKENS, max(1, round(width * height / _PIXELS_A_TOKEN)))


def estimate_in_words(tokens: int | None) -> str:
    """Write an estimate with two figures that count, as in "≈ 18,000". Nothing is exactly 0."""
    if not tokens:
        return "" if tokens is None else "0"
    step = 10 ** max(0, len(str(tokens)) - 2)
    return f"≈ {(tokens + step // 2) // step * step:,}"


def share_in_words(share: float) -> str:
    if share == 0:
        return ""
    return "<1%" if share < 0.01 else f"{share:.0%}"
