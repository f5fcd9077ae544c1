"""Whether a record of a kind that a reader does not know holds a call or a result."""

import re

# Inside a string the quotes are escaped, so a tool's output never matches.
_MARK = re.compile(
    rb'"(?:call_id|callI[Dd]|subCallId|tool_id|tool_use_id|tool_call_id|toolCallId'
    rb'|toolCalls|functionCall|functionResponse)"\s*:'
    rb'|"type"\s*:\s*"\w*tool[_-](?:use|call|result)"'
)


def holds_a_call(record: bytes) -> bool:
    return _MARK.search(record) is not None
