"""The path of a home folder, which gives a user's name away."""

import re
from collections.abc import Iterable
from pathlib import Path

# /home/ann, /Users/ann, C:\Users\ann or /root.
_HOME = re.compile(r"(?:/home|/Users|[A-Za-z]:[/\\]Users)[/\\][^/\\]+|/root(?=/|\Z)")
# These two follow a path's first character, because `re` is quick to find only what starts with a literal.
# A path starts after anything but a part of a longer one. In JSON, a line break ends in a letter.
_STARTS_A_PATH = r"(?:(?<![\w.~-].)|(?<=\\[nrt].)|(?<=\dm.))"
# The start of a folder's name, or its second dash, as in /--home-ann-shop--.
_STARTS_A_FOLDER = r"(?:(?<=[/\\].)|(?<=[/\\]-.))"
_NAME_END = r"(?![\w-]|\.\w)"
_NOT_ALPHANUMERIC = re.compile("[^A-Za-z0-9]")
# Either slash, however often JSON has escaped it.
_ANY_SLASH = r"(?:\\*/|\\+)"


def homes_for(cwd: str | None) -> list[str]:
    """Give this user's home, and the one that a session ran in, which may be on another machine."""
    homes = [str(Path.home())]
    if around_the_session := _HOME.match(cwd or ""):
        homes.append(around_the_session[0])
    return [home for home in homes if len(home) > len("C:\\")]


class HomePaths:
    def __init__(self, paths: Iterable[str]) -> None:
        self._spellings: list[re.Pattern[str]] = []
        for path in sorted(set(paths), key=len, reverse=True):
            segments = re.split(r"[/\\]", path.rstrip("/\\"))
            if any(segments):
                self._spellings += [_as_a_path(segments), _as_a_folder_name(segments)]
            # Stack traces and some agents drop the first slash. Without it, home/ann could be any path.
            if segments[:2] == ["", "Users"] and len(segments) > 2:
                self._spellings += [_as_a_path(segments[1:]), _as_a_folder_name(segments[1:])]

    def shorten(self, text: str) -> str:
        for spelling in self._spellings:
            text = spelling.sub("~", text)
        return text


def _as_a_path(segments: list[str]) -> re.Pattern[str]:
    has_a_drive = bool(segments[0])
    slash = _ANY_SLASH if has_a_drive else "/"
    path = slash.join(map(re.escape, segments))
    first = re.escape(segments[0][:1]) or "/"
    return re.compile(f"{first}{_STARTS_A_PATH}{path.removeprefix(first)}{_NAME_END}")


def _as_a_folder_name(segments: list[str]) -> re.Pattern[str]:
    """Agents name a project's folder after its path, with dashes: -home-ann-shop or C--Users-ann-shop."""
    drive, *folders = segments
    # Some agents make a dash of every sign, such as the dot of ann.lee, and some only of the slashes.
    names = [f"(?:{re.escape(folder)}|{_NOT_ALPHANUMERIC.sub('-', folder)})" for folder in folders]
    whole = "-".join([_NOT_ALPHANUMERIC.sub("-", drive), *names])
    start = _STARTS_A_FOLDER
    # A single word such as -root could as well be an option, unless it stands in a path.
    if len(folders) > 1:
        start = f"(?:{_STARTS_A_PATH}|(?<=--))"
    return re.compile(rf"{whole[0]}{start}{whole[1:]}(?!\w)")
