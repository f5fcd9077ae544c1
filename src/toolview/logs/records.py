"""One line of JSON decoded, with the repairs that real logs need."""

import re
from datetime import datetime
from typing import Any, TypeVar

import msgspec

from toolview.core import exact_json

T = TypeVar("T")

NOTHING = msgspec.Raw(b"")
"""The default of a field that is kept undecoded."""

_STRING_OR_CONSTANT = re.compile(r'"(?:[^"\\]++|\\.)*+"?|(NaN|-?Infinity)')
_ANY = msgspec.json.Decoder()
_OBJECT = msgspec.json.Decoder(dict[str, msgspec.Raw])


class DamagedRecord(ValueError):
    """The message says what is wrong with the record."""


def decode(decoder: "msgspec.json.Decoder[T]", line: bytes | msgspec.Raw) -> T:
    try:
        try:
            return decoder.decode(line)
        except msgspec.ValidationError:
            raise
        except ValueError:
            return decoder.decode(repaired(bytes(line)))
    except ValueError as error:
        raise DamagedRecord(str(error)) from None
    except RecursionError:
        raise DamagedRecord("nested too deeply") from None


def repaired(line: bytes) -> str:
    """Mend a BOM, invalid UTF-8, lone surrogates and NaN.

    msgspec refuses them, but none hides the meaning.
    """
    text = exact_json.mend_surrogates(line.decode("utf-8-sig", "replace"))
    if "NaN" not in text and "Infinity" not in text:
        return text
    return _STRING_OR_CONSTANT.sub(lambda match: f'"{match[1]}"' if match[1] else match[0], text)


def is_json_object(line: bytes) -> bool:
    try:
        decode(_OBJECT, line)
    except DamagedRecord:
        return False
    return True


def value_of(raw: bytes | msgspec.Raw) -> Any:
    """Decode a field that was kept undecoded. UNSET if it is absent or cannot be decoded."""
    try:
        return decode(_ANY, raw) if len(raw) else msgspec.UNSET
    except DamagedRecord:
        return msgspec.UNSET


def source_of(raw: msgspec.Raw) -> str:
    return bytes(raw).decode("utf-8", "replace")


def arguments_text(raw: msgspec.Raw) -> str:
    """Give arguments as JSON text, whether the record holds that text in a string or holds the object."""
    source = source_of(raw)
    return (string(value_of(raw)) or "") if source.startswith('"') else source


def exact_members(raw: bytes | msgspec.Raw) -> dict[str, Any]:
    """Decode an object so that its numbers keep their text. Empty for anything else."""
    try:
        return members(exact_json.loads(repaired(bytes(raw)))) if len(raw) else {}
    except ValueError:
        return {}


def epoch_ms(timestamp: str | None) -> int | None:
    try:
        return round(datetime.fromisoformat(timestamp).timestamp() * 1000) if timestamp else None
    except (ValueError, OverflowError):
        return None


def string(value: Any) -> str | None:
    return value if isinstance(value, str) else None


def integer(value: Any) -> int | None:
    """Give an integer, also from a float, as a tool that rewrites JSON may leave one."""
    if type(value) is int:
        return value if abs(value) < 2**63 else None
    return round(value) if type(value) is float and abs(value) < 2**53 else None


def count(record: Any, *keys: str) -> int:
    """Add up those of a record's members that are integers."""
    return sum(integer(members(record).get(key)) or 0 for key in keys)


def members(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
