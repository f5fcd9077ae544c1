"""Only http, https and mailto addresses become links."""

import re

_ADDRESS = re.compile(r"(?:https?://|mailto:)[^\s<>\x00-\x1f\x7f-\x9f]{1,4000}", re.IGNORECASE)
BARE_URL = re.compile(r"(https?://[A-Za-z0-9][!#$%&*+,\-./:;=?@\w~]{0,2000}[\w/=#])", re.ASCII)


def is_link(address: str) -> bool:
    return _ADDRESS.fullmatch(address) is not None
