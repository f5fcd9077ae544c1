"""The small texts of a row that every surface words alike. `render/browser/row_labels.js` has their twins."""

from toolview.core.model import State, Tokens
from toolview.core.phrases import Say, english

SERVER_COLOURS = 12


def duration(ms: int | None) -> str:
    if ms is None:
        return ""
    if ms < 1000:
        return f"{ms} ms"
    if ms < 60_000:
        return f"{ms // 1000}.{ms % 1000 // 100} s"
    minutes, seconds = divmod(ms // 1000, 60)
    return f"{minutes} m {seconds} s" if minutes < 60 else f"{minutes // 60} h {minutes % 60} m"


def server_colour(server: str) -> int:
    """Pick a server's colour, the same in every session. A web page moves it on if it is taken."""
    value = 0
    for character in server:
        value = (value * 1500 + ord(character)) % 65_521
    return value % SERVER_COLOURS


def state_word(state: State, say: Say) -> str:
    if state == "ok":
        return ""
    return {
        "preparing": say("preparing"),
        "running": say("no result yet"),
        "error": say("failed"),
        "stopped": say("stopped"),
        "denied": say("denied"),
    }[state]


def tokens(used: Tokens) -> str | None:
    if not (used.input or used.output):
        return None
    return english(
        "Tokens: {input} in ({cached} cached), {output} out",
        input=used.input,
        cached=used.cached,
        output=used.output,
    )
