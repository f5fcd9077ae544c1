"""A remote server's address and headers, either of which may hold a secret."""

import os
import re
from collections.abc import Iterable
from typing import NamedTuple, Self
from urllib.parse import urlsplit

from toolview.core.errors import ToolviewError

_VARIABLE = re.compile(r"\$\{([A-Za-z_][A-Za-z0-9_]*)\}")
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)


class Endpoint(NamedTuple):
    url: str
    headers: dict[str, str]

    @classmethod
    def of(cls, url: str, headers: Iterable[str]) -> Self:
        """Read the words of a command line, in which `${NAME}` stands for a variable of the environment."""
        url = _with_variables(url)
        if not is_a_web_address(url):
            raise ToolviewError("--url needs an address such as https://mcp.example.com/mcp")
        return cls(url, dict(map(_header, headers)))

    @property
    def host(self) -> str:
        """All of the address that may be shown or recorded. Some servers have a key in their path."""
        return urlsplit(self.url).netloc.rpartition("@")[2]

    @property
    def has_its_own_login(self) -> bool:
        return "authorization" in map(str.lower, self.headers) or "@" in urlsplit(self.url).netloc


def is_a_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _header(line: str) -> tuple[str, str]:
    # No message here repeats a value, since hosts keep a server's errors in their logs.
    name, colon, value = line.partition(":")
    if not colon or not _HEADER_NAME.fullmatch(name):
        raise ToolviewError("--header needs a name, a colon and a value, as in 'X-Team: shop'")
    value = _with_variables(value).strip()
    if not (value.isascii() and value.isprintable()):
        raise ToolviewError(f"the value of the header {name} has a character that HTTP does not allow")
    return name, value


def _with_variables(text: str) -> str:
    for name in _VARIABLE.findall(text):
        if name not in os.environ:
            raise ToolviewError(f"the environment has no variable {name}")
    return _VARIABLE.sub(lambda variable: os.environ[variable[1]], text)
