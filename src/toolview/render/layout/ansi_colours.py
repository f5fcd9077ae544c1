"""Text with ANSI colours as spans."""

import colorsys
from functools import lru_cache

from rich.ansi import AnsiDecoder
from rich.color import Color
from rich.style import Style

from toolview.core.ansi import COLOUR, strip_ansi_but_colours
from toolview.render.control_characters import visible
from toolview.render.parts import Span, StyledLine

_HUES = ("red", "yellow", "green", "cyan", "blue", "magenta")


def ansi_spans(lines: list[str]) -> list[StyledLine]:
    text = "\n".join(lines)
    if "\x1b" not in text:
        return [*visible(text).split("\n")] if lines else []
    decoder = AnsiDecoder()
    return [_spans(decoder, strip_ansi_but_colours(line)) for line in lines]


def _spans(decoder: AnsiDecoder, line: str) -> list[Span]:
    spans = []
    for position, piece in enumerate(COLOUR.split(line)):
        if position % 2:
            decoder.style = _style_after(decoder.style, piece)
        elif piece:
            spans.append(Span(visible(piece), *_look(decoder.style)))
    return spans


@lru_cache(maxsize=1024)
def _style_after(style: Style, colour_code: str) -> Style:
    decoder = AnsiDecoder()
    decoder.style = style
    decoder.decode_line(colour_code)
    return decoder.style


@lru_cache(maxsize=1024)
def _look(style: Style) -> tuple[str, Style]:
    """Give a style as a page's roles and as a terminal's style.

    Pages get the nearest of six hues, which their theme keeps readable. Nothing hides or blinks.
    """
    emphasis = [name for name in ("bold", "dim", "italic", "underline") if getattr(style, name)]
    hue = _hue(style.bgcolor) or _hue(style.color)
    return " ".join(filter(None, [hue, *emphasis])), style + Style(conceal=False, blink=False, blink2=False)


def _hue(colour: Color | None) -> str | None:
    if colour is None or colour.is_default:
        return None
    hue, saturation, _ = colorsys.rgb_to_hsv(*colour.get_truecolor().normalized)
    return _HUES[round(hue * 6) % 6] if saturation > 0.2 else None
