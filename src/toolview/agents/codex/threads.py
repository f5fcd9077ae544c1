"""What a rollout says of its own thread: its id, its parent, and how much of it is a copy of the parent."""

from toolview.agents.codex.records import Item
from toolview.logs.index import Index
from toolview.logs.records import members, string


class Thread:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._is_copying = False
        self._first_own_ordinal = 0

    def describe(self, meta: Item) -> None:
        index = self._index
        if index.info.id is not None:
            # The header of another thread starts a copy of that thread.
            self._is_copying |= meta.id != index.info.id and not self._first_own_ordinal and not index.entries
            return
        spawn = members(members(members(meta.source).get("subagent")).get("thread_spawn"))
        parent = string(spawn.get("parent_thread_id")) or meta.parent_thread_id
        # A subagent's task is encrypted, so its name is all that there is.
        index.describe(id=meta.id, parent=parent, title=(string(meta.agent_path) or "").rpartition("/")[2])
        index.change_directory(string(meta.cwd))
        self._first_own_ordinal = meta.subagent_history_start_ordinal or 0
        self._is_copying = meta.forked_from_id is not None and not self._first_own_ordinal

    def after_record(self, ordinal: int | None) -> None:
        if ordinal is not None and ordinal < self._first_own_ordinal:
            self._index.mark_inherited()
            # A copy has the time at which it was made, and with no start it gets no duration.
            for call in self._index.running.values():
                call.started_ms = None

    def at_turn(self, turn_id: str) -> None:
        """Notice where a copy ends, in a rollout that does not state it.

        Ids are UUIDv7, which sort by time: a thread's own first turn is the first one newer than itself.
        """
        thread_id = self._index.info.id or ""
        if self._is_copying and turn_id[14:15] == thread_id[14:15] == "7" and turn_id > thread_id:
            self._is_copying = False
            self._index.mark_inherited()
