"""The path of a home folder, which gives a user's name away."""

import re
from collections.abc import Iterable
from pathlib import Path

# /home/ann, /Users/ann, C:\Users\ann or /root.
_HOME = re.compile(r"(?:/home|/Users|[A-Za-z]:[/\\]Users)[/\\][^/\\]+|/root(?=/|\Z)")
# A path starts after anything but a part of a longer one. In JSON, a line break ends in a letter.
# This follows the path's first character, because `re` is quick to find only what starts with a literal.
_STARTS_A_PATH = r"(?:(?<![\w.~-].)|(?<=\\[nrt].)|(?<=\dm.))"
_NAME_END = r"(?![\w-]|\.\w)"


def homes_for(cwd: str | None) -> list[str]:
    """Give this user's home, and the one that a session ran in, which may be on another machine."""
    homes = [str(Path.home())]
    if around_the_session := _HOME.match(cwd or ""):
        homes.append(around_the_session[0])
    return [home for home in homes if len(home) > len("C:\\")]


class HomePaths:
    def __init__(self, paths: Iterable[str]) -> None:
        segments = [
            re.split(r"[/\\]", path.rstrip("/\\")) for path in sorted(set(paths), key=len, reverse=True)
        ]
        self._names = [path[-1] for path in segments]
        # Either slash, however often JSON has escaped it.
        spellings = [r"(?:\\*/|\\+)".join(map(re.escape, path)) for path in segments if path[0]]
        spellings += ["/" + "/".join(map(re.escape, path[1:])) for path in segments if not path[0]]
        starts = [f"{spelling[0]}{_STARTS_A_PATH}{spelling[1:]}" for spelling in spellings]
        self._pattern = re.compile(f"(?:{'|'.join(starts)}){_NAME_END}")

    def shorten(self, text: str) -> str:
        if any(name in text for name in self._names):
            return self._pattern.sub("~", text)
        return text
