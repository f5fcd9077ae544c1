"""What `hosts wrap` or `hosts unwrap` would do to one settings file, and doing it."""

import stat
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from toolview.core.errors import ToolviewError
from toolview.core.files import replacing
from toolview.hosts import entries
from toolview.hosts.backups import Backups
from toolview.hosts.known_hosts import Place
from toolview.hosts.settings_file import Entry, ServerKey, Settings, read_settings


@dataclass
class Change:
    """`remarks` say, by a server's name, why it is left as it is or what to mind."""

    place: Place
    before: Settings
    after: Settings
    is_a_wrap: bool
    remarks: dict[str, str] = field(default_factory=dict)

    @property
    def changed_servers(self) -> list[ServerKey]:
        return [key for key, entry in self.before.servers.items() if self.after.servers[key] != entry]

    def apply(self) -> Path:
        """Write the file, and give the path of its backup."""
        path = self.place.path
        if read_settings(path).data != self.before.data:
            raise ToolviewError(f"{path} has changed meanwhile, and is left as it is: run the command again")
        if not path.stat().st_mode & stat.S_IWUSR:
            raise ToolviewError(f"{path} is read-only, and is left as it is")
        backup = Backups(path).keep(self.before.data, wrapped_as=self.after.data if self.is_a_wrap else None)
        with replacing(path) as file:
            file.write(self.after.data)
        return backup


def plan_wrap(place: Place, *, with_remote: bool) -> Change:
    before = read_settings(place.path)
    changed: dict[ServerKey, Entry] = {}
    remarks: dict[str, str] = {}
    for key, entry in before.servers.items():
        if entries.has_lost_toolview(entry):
            changed[key] = entries.with_this_toolview(entry)
        if entries.wrapping_of(entry):
            continue
        if reason := entries.why_not_wrappable(entry):
            remarks[key.name] = f"left as it is, since {reason}"
        elif entries.url_of(entry) and not with_remote:
            remarks[key.name] = "left as it is, since it is remote; --remote wraps it, and you log in again"
        else:
            changed[key] = entries.wrapped(key.name, entry)
            if entry.get("sandboxEnabled"):
                remarks[key.name] = "its sandbox must allow writing to toolview's recordings"
    return Change(place, before, Settings(before.with_entries(changed), place.path), True, remarks)


def plan_unwrap(place: Place) -> Change:
    before, backups = read_settings(place.path), Backups(place.path)
    original = backups.original_of(before.data)
    if original == before.data:
        earlier = _readable(backups.before_wrapping())
        direct = {key: _original_entry(key, entry, earlier) for key, entry in before.servers.items()}
        original = before.with_entries(direct)
    after = Settings(original, place.path)
    still_wrapped = [key.name for key, entry in after.servers.items() if entries.wrapping_of(entry)]
    remarks = dict.fromkeys(still_wrapped, "it was wrapped before; run this again to unwrap it too")
    return Change(place, before, after, False, remarks)


def _readable(backups: list[Path]) -> list[Settings]:
    readable = []
    for backup in backups:
        with suppress(ToolviewError):
            readable.append(read_settings(backup))
    return readable


def _original_entry(key: ServerKey, entry: Entry, earlier: list[Settings]) -> Entry:
    """Unwrap an entry. A backup that agrees with it adds what wrapping loses, such as its `type`."""
    direct = entries.unwrapped(entry)
    if direct is entry:
        return entry
    candidates = [settings.servers[key] for settings in earlier if key in settings.servers]
    candidates = [
        each for each in candidates if not (entries.wrapping_of(each) or entries.why_not_wrappable(each))
    ]
    for candidate in candidates:
        round_trip = entries.unwrapped(entries.wrapped(key.name, candidate))
        if all(round_trip.get(name) == direct.get(name) for name in entries.CHANGED_KEYS):
            others = {name: value for name, value in direct.items() if name not in entries.CHANGED_KEYS}
            kept = {
                name: value for name, value in candidate.items() if name in (*entries.CHANGED_KEYS, *others)
            }
            return kept | others
    if candidates and entries.url_of(candidates[0]) and entries.url_of(direct):
        return entries.spelled_like(direct, candidates[0])
    return direct
