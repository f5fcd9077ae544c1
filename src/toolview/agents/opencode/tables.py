"""The tables that hold a session: those of opencode 1, and those of opencode 2."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import Raw

from toolview.agents.opencode import version_2


class Tables(NamedTuple):
    """`changed` lists a session's rows since a time, `row` reads one, and `records_of` splits it.

    `contents` gives the data of all its rows at once, in any order.
    """

    sessions: str
    changed: str
    row: str
    records_of: Callable[[Any, bytes], list[dict[str, Any]]]
    stamp: str
    contents: str


VERSION_1 = Tables(
    sessions="session",
    changed="""
    SELECT part.id, part.time_updated, length(part.data) FROM part JOIN message ON message.id = message_id
    WHERE part.session_id = ? AND part.time_updated >= ?
    ORDER BY message.time_created, message.id, part.id""",
    row="""
    SELECT CAST(message.data AS BLOB), CAST(part.data AS BLOB)
    FROM part JOIN message ON message.id = message_id WHERE part.id = :id""",
    records_of=lambda message, part: [{"message": Raw(message), "part": Raw(part)}],
    stamp="""
    SELECT max(session.time_updated, coalesce(max(part.time_updated), 0)), coalesce(sum(length(part.data)), 0)
    FROM session LEFT JOIN part ON part.session_id = session.id WHERE session.id = ?""",
    contents="SELECT CAST(data AS BLOB) FROM part WHERE session_id = :id",
)
VERSION_2 = Tables(
    sessions="session_v2",
    changed="""
    SELECT id, time_updated, length(data) FROM session_message
    WHERE session_id = ? AND time_updated >= ? ORDER BY seq""",
    row="SELECT type, CAST(data AS BLOB) FROM session_message WHERE id = :id",
    records_of=lambda kind, data: version_2.records_of(data, kind),
    stamp="""
    SELECT max(s.time_updated, coalesce(max(m.time_updated), 0)), coalesce(sum(length(m.data)), 0)
    FROM session_v2 s LEFT JOIN session_message m ON m.session_id = s.id WHERE s.id = ?""",
    contents="SELECT CAST(data AS BLOB) FROM session_message WHERE session_id = :id",
)
# Later versions may keep the content of a message in `session_part`, which then replaces the message's own.
VERSION_2_WITH_PARTS = VERSION_2._replace(
    changed="""
    SELECT m.id, max(m.time_updated, coalesce(max(p.time_updated), 0)) AS updated,
        length(m.data) + coalesce(sum(length(p.data)), 0)
    FROM session_message m LEFT JOIN session_part p ON p.message_id = m.id
    WHERE m.session_id = ? GROUP BY m.id HAVING updated >= ? ORDER BY m.seq""",
    row="""
    SELECT type, CAST(CASE WHEN parts IS NULL THEN data
        ELSE json_set(data, '$.content', json('[' || parts || ']')) END AS BLOB)
    FROM session_message, (
        SELECT group_concat(data) AS parts
        FROM (SELECT data FROM session_part WHERE message_id = :id ORDER BY ordinal)
    ) WHERE id = :id""",
    stamp="""
    SELECT max(s.time_updated, coalesce(max(m.time_updated), 0), coalesce(max(p.time_updated), 0)),
        coalesce(sum(coalesce(length(p.data), length(m.data))), 0)
    FROM session_v2 s LEFT JOIN session_message m ON m.session_id = s.id
    LEFT JOIN session_part p ON p.message_id = m.id WHERE s.id = ?""",
    contents=f"""
    {VERSION_2.contents} UNION ALL
    SELECT CAST(p.data AS BLOB) FROM session_message m JOIN session_part p ON p.message_id = m.id
    WHERE m.session_id = :id""",
)
