"""One session's log: its index, kept up with a growing source, and its calls loaded on demand."""

import base64
import zipfile
import zlib
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple, Self

from msgspec import structs

from toolview.agents import AGENTS
from toolview.agents.agent import Agent
from toolview.core.errors import ToolviewError
from toolview.core.model import Call, Content, Media, Message, Result, SessionInfo, Text
from toolview.core.text import one_line
from toolview.core.token_estimates import NOTHING_YET, UNKNOWN, Estimate, estimate_content, tokens_of_text
from toolview.logs.compaction import is_a_compaction
from toolview.logs.index import CallRef, Index, MessageRef, Ref
from toolview.logs.location import Location
from toolview.logs.reader import Reader
from toolview.logs.record_source import Place, RecordSource
from toolview.logs.records import DamagedRecord, is_json_object, members, value_of
from toolview.sessions.server_aliases import rename_servers, server_aliases

MAX_UNRECOGNISED_RECORDS = 1000
_TITLE_WIDTH = 100
_STEPS_TO_DESCRIBE = 8
_LONGEST_TITLE_RECORD = 600
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class Outcome(NamedTuple):
    """A result's text, the rest of its content, and an estimate of the tokens that the model received."""

    text: str
    other_content: tuple[Content, ...]
    estimate: Estimate


class NotALog(ToolviewError):
    """The input is empty, or no agent's. `damage` names a part that could not be read."""

    def __init__(self, message: str, damage: str | None = None) -> None:
        super().__init__(message)
        self.damage = damage


class Log:
    """Reads nothing until `advance` or `refresh`. Its agent is the first to recognise a record."""

    def __init__(self, source: RecordSource, location: Location | None = None) -> None:
        self.source = source
        self.location = location
        self.name = str(location or "standard input")
        self.index = Index()
        self.agent: Agent | None = None
        self.reader: Reader | None = None
        self._unrecognised = 0
        self._aliases: dict[str, str] | None = None

    @classmethod
    def open(cls, location: Location) -> Self:
        return cls(location.open(), location)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.source.close()

    @property
    def survives_a_fork(self) -> bool:
        return self.source.survives_a_fork

    @property
    def problems(self) -> list[str]:
        """Each skipped record or frame, with its place."""
        problems = list(self.index.problems)
        if unlisted := self.index.problem_count - len(problems):
            problems.append(f"{unlisted:,} more damaged records were skipped")
        for kind, number in self.index.unread.items():
            records = "1 record" if number == 1 else f"{number:,} records"
            problems.append(f"skipped {records} with a call or a result ({one_line(kind, _TITLE_WIDTH)})")
        if torn := self.source.torn:
            problems.append(torn)
        return problems

    @property
    def damage(self) -> str | None:
        return next((f"cannot read {self.name}: {problem}" for problem in self.index.problems), None)

    @property
    def is_unused(self) -> bool:
        """Whether it was written before anything was asked, and nothing has been since."""
        return (
            bool(self.agent and self.agent.logs_before_use) and self.source.at_end and not self.index.entries
        )

    def info(self, mask: Callable[[str], str] = str) -> SessionInfo:
        """Describe the session. Its first prompt stands in for a missing title.

        The title is masked before it is cut: no rule would know the start of a secret.
        """
        title = mask(self.index.info.title or self._first_prompt())
        return structs.replace(self.index.info, title=one_line(title, _TITLE_WIDTH) or None)

    def advance(self) -> bool:
        """Index the next few records. False at the end of what has been written so far."""
        changes = len(self.index.changes)
        for record, place in self._next_records():
            self._read(record, place)
        if not self.source.at_end or len(self.index.changes) > changes:
            self._rename_servers(changes)
        return not self.source.at_end

    def read_start(self) -> None:
        """Index as far as the first prompt, and of the next records only those that may give a title."""
        has_prompt = False
        title_keys: list[bytes] = []
        for step in count(1):
            for record, place in self._next_records():
                if has_prompt and (len(record) >= _LONGEST_TITLE_RECORD or not _has_any(record, title_keys)):
                    continue
                self._read(record, place)
                if self.agent and not has_prompt and any(map(_is_a_prompt, self.index.entries[-1:])):
                    has_prompt, title_keys = True, [f'"{key}"'.encode() for key in self.agent.title_keys]
                    if not title_keys:
                        return
            if self.source.at_end or self.index.entries:
                return
            # The tools of a host's servers can fill megabytes before its first call.
            if step >= _STEPS_TO_DESCRIBE and not (self.agent and self.agent.logs_before_use):
                return

    def _rename_servers(self, since_change: int) -> None:
        if self._aliases is None:
            self._aliases = server_aliases()
        if self._aliases:
            rename_servers(self.index, self._aliases, since_change)

    def _next_records(self) -> Iterator[tuple[bytes, Place]]:
        try:
            yield from self.source.advance(self.index.report)
        except (OSError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise ToolviewError(f"cannot read {self.name}: {error}") from None

    def refresh(self) -> None:
        """Index all that is new."""
        while self.advance():
            pass

    def read_whole(self) -> Self:
        """Index everything, and refuse input that is no session log."""
        self.refresh()
        if not self.source.progress:
            raise NotALog(f"{self.name} is empty", self.damage)
        if self.reader is None:
            raise self._not_a_log()
        self.reader.end()
        return self

    def load_call(self, ref: CallRef, *, images: bool = False) -> Call:
        """Load a call. With `images`, its attachments are read from the agent's store."""
        assert self.agent is not None and self.reader is not None
        try:
            arguments = self.reader.load_arguments(ref)
            result = self.reader.load_result(ref)
            received = None if result is None else self.reader.load_received(ref, result)
            if result and ref.report is not None:
                result = structs.replace(result, report=self.reader.load_report(ref.report))
            subject = self.reader.load_subject(ref.origin) if ref.origin else None
        except DamagedRecord:
            raise self._changed() from None
        if images and result:
            result = self._with_images(result)
        root, definition = self.index.info.cwd, self.index.definitions.get(ref.name or "")
        estimate = self._estimate(ref, received)
        call = Call(
            id=ref.id,
            name=ref.name,
            server=ref.label.server,
            tool=ref.label.tool,
            arguments=arguments,
            state=ref.state,
            result=result,
            agent=self.agent.name,
            cwd=ref.cwd or root,
            parent=ref.parent,
            inherited=ref.inherited,
            duration_ms=ref.duration_ms,
            root=None if ref.cwd in (None, root) else root,
            subject=subject,
            progress=ref.progress if ref.state == "running" else None,
            hints=ref.hints,
            number=ref.number,
            started_ms=ref.started_ms,
            parameters=definition.parameters if definition else (),
            result_tokens=estimate.tokens,
            tokens_lack_a_part=estimate.lacks_a_part,
        )
        whole = self.location and result and self.agent.restore(self.location.path, self.index.info, call)
        return structs.replace(call, result=whole) if whole else call

    def _estimate(self, ref: CallRef, received: tuple[Content, ...] | None) -> Estimate:
        assert self.agent is not None
        if received is not None:
            return estimate_content(received, self.agent.token_rates)
        # A call that was never answered leaves nothing out of a total.
        return UNKNOWN if ref.state in ("ok", "error") else NOTHING_YET

    def records_of(self, ref: CallRef) -> list[bytes]:
        return [self.source.fetch(place) for place in ref.places]

    def load_arguments(self, ref: CallRef) -> str:
        assert self.reader is not None
        return self.reader.load_arguments(ref)

    def load_outcome(self, ref: CallRef) -> Outcome:
        """Load only what a report on many calls needs, which is often much quicker."""
        assert self.agent is not None and self.reader is not None
        if (text := self.reader.load_plain_result(ref)) is not None:
            return Outcome(text, (), Estimate(tokens_of_text(text, self.agent.token_rates)))
        call = self.load_call(ref)
        content = call.result.content if call.result else ()
        others = tuple(item for item in content if not isinstance(item, Text))
        return Outcome(call.text or "", others, Estimate(call.result_tokens, call.tokens_lack_a_part))

    def definition_tokens(self, name: str) -> int | None:
        """Estimate what a tool's definition adds to each request."""
        assert self.agent is not None
        if definition := self.index.definitions.get(name):
            return tokens_of_text(definition.as_sent(name), self.agent.token_rates)
        return 0 if name in self.index.deferred else None

    def load_message(self, ref: MessageRef) -> Message:
        assert self.reader is not None
        try:
            return Message(ref.role, self.reader.load_message(ref), ref.inherited)
        except DamagedRecord:
            raise self._changed() from None

    def _first_prompt(self) -> str:
        for entry in self.index.entries:
            if isinstance(entry, MessageRef) and entry.role == "user":
                return self.load_message(entry).text
        return ""

    def _read(self, record: bytes, place: Place) -> None:
        try:
            if reader := self.reader or self._detect(record):
                reader.read(record, place)
                if is_a_compaction(record):
                    self.index.compactions += 1
        except DamagedRecord as cause:
            if record.removeprefix(_BYTE_ORDER_MARK).strip():
                self.index.report(f"{self.source.where}: skipped a damaged record ({cause})")

    def _detect(self, record: bytes) -> Reader | None:
        fields = members(value_of(record))
        for agent in AGENTS:
            if reader := next((reader for reader in agent.readers if reader.recognises(fields)), None):
                self.agent = agent
                self.reader = reader(self.index, self.source.fetch, agent.name_rule)
                self._describe_from_outside(agent)
                return self.reader
        self._unrecognised += not record.isspace()
        if self._unrecognised > MAX_UNRECOGNISED_RECORDS:
            raise self._not_a_log()
        if not is_json_object(record):
            raise DamagedRecord("not a JSON object")
        return None

    def _describe_from_outside(self, agent: Agent) -> None:
        self.index.describe(agent=agent.name)
        if self.location:
            self.index.describe(**agent.surroundings(self.location.path))

    def _with_images(self, result: Result) -> Result:
        return structs.replace(result, content=tuple(map(self._with_data, result.content)))

    def _with_data(self, item: Content) -> Content:
        if not (isinstance(item, Media) and item.attachment and self.location and self.agent):
            return item
        data = self.agent.attachment(self.location, item.attachment)
        return structs.replace(item, data=base64.b64encode(data).decode()) if data else item

    def _not_a_log(self) -> ToolviewError:
        agents = ", ".join(agent.name for agent in AGENTS)
        return NotALog(f"{self.name} is not a session log (toolview reads those of {agents})", self.damage)

    def _changed(self) -> ToolviewError:
        return ToolviewError(f"{self.name} was rewritten while it was being read")


def _is_a_prompt(entry: Ref) -> bool:
    return isinstance(entry, MessageRef) and entry.role == "user"


def _has_any(record: bytes, keys: list[bytes]) -> bool:
    return any(map(record.__contains__, keys))
