"""The signs that an agent has compacted its context, so that the model no longer has the earlier results."""

import re

# "type":"compacted", "type": "compaction" or "subtype":"compact_boundary"
_COMPACTION_TYPE = re.compile(rb'type": ?"compact(?:ed|ion|_boundary)')
_TYPE_WITHIN_BYTES = 1000


def is_a_compaction(record: bytes) -> bool:
    start = record[:_TYPE_WITHIN_BYTES]
    return b"compact" in start and _COMPACTION_TYPE.search(start) is not None


def has_shrunk(earlier_input_tokens: int, input_tokens: int) -> bool:
    """Say whether a request is so much smaller than the one before that its context was compacted."""
    return 0 < 2 * input_tokens < earlier_input_tokens
