"""Times as people and programs are given them."""

from datetime import UTC, datetime


def _moment(ms: float | None) -> datetime | None:
    try:
        return None if ms is None else datetime.fromtimestamp(ms / 1000, UTC)
    except (ValueError, OverflowError, OSError):
        return None


def iso(ms: float | None, timespec: str = "milliseconds") -> str | None:
    moment = _moment(ms)
    return moment.isoformat(timespec=timespec) if moment else None


def local(ms: float | None, form: str = "%Y-%m-%d %H:%M") -> str:
    moment = _moment(ms)
    try:
        return moment.astimezone().strftime(form) if moment else ""
    except (ValueError, OverflowError, OSError):
        # The local time lies outside the calendar.
        return ""
