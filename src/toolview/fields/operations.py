"""What a call does, in the words of its tool's name and of the argument that chooses among its uses."""

import re

from toolview.core.model import Call
from toolview.core.record_keys import key_list, words_of

_CHOOSING_ARGUMENTS = key_list("action operation method query_type")
# "list" or "get_comments", but not HTTP's "GET"
_OPERATION = re.compile(r"(?:list|search|get|create|add|update)(?:_[a-z]+){0,3}")
# A tool with one of these in its name has one use. Its `action` is then a filter, as for an audit log.
_OF_ONE_USE = key_list("list search find get fetch create add update delete")
_SHORTEST_WITH_A_SUFFIX = 3


def words_of_its_tool(call: Call) -> list[str]:
    """Give the words of the name's end, which is the tool's even where the split is ambiguous."""
    return words_of((call.tool or call.name or "").rpartition("__")[2])


def operation_of(call: Call) -> str:
    """Give "shop_list_teas" for `shop` with the action "list_teas", and "list_teas" for `list_teas_tool`."""
    words = words_of_its_tool(call)
    if len(words) >= _SHORTEST_WITH_A_SUFFIX and words[-1] == "tool":
        words.pop()
    choices = (call.args.get(name) for name in _CHOOSING_ARGUMENTS)
    choice = next((each for each in choices if isinstance(each, str) and _OPERATION.fullmatch(each)), None)
    if choice and _completes_the_name(choice, words):
        words.append(choice)
    return "_".join(words)


def _completes_the_name(choice: str, words: list[str]) -> bool:
    if not set(words).isdisjoint(_OF_ONE_USE):
        return False
    # A bare "list" says what is listed only for a tool such as `manage_teas`.
    if "_" not in choice:
        return "manage" in words
    # `query_events` returns events, whatever noun its `action` has.
    return not "".join(words).endswith("s")
