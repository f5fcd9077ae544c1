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


def operation_of(call: Call) -> str:
    """Give "tasks_list" for `tasks` with the action "list", and "list_teas" for `list_teas_tool`."""
    words = words_of((call.tool or call.name or "").rpartition("__")[2])
    if len(words) >= _SHORTEST_WITH_A_SUFFIX and words[-1] == "tool":
        words.pop()
    choices = (call.args.get(name) for name in _CHOOSING_ARGUMENTS)
    choice = next((each for each in choices if isinstance(each, str) and _OPERATION.fullmatch(each)), None)
    # `query_events` returns events, whatever noun its `action` has.
    has_two_nouns = choice and "_" in choice and "".join(words).endswith("s")
    if choice and not has_two_nouns and set(words).isdisjoint(_OF_ONE_USE):
        words.append(choice)
    return "_".join(words)
