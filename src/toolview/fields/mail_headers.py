"""A mail's subject, sender and recipient, where they lie among its headers as names with values."""

from collections.abc import Iterator
from typing import Any

from msgspec import UNSET

from toolview.fields.field import Field

_FOR_READERS = ("subject", "from", "to", "cc")


def are_mail_headers(field: Field) -> bool:
    return field.key == "headers" and bool(field.filled) and all("from" in _by_name(v) for v in field.filled)


def fields_in_headers(headers: Field) -> Iterator[Field]:
    mails = list(map(_by_name, headers.values))
    for name in _FOR_READERS:
        if any(name in mail for mail in mails):
            yield Field((name,), [mail.get(name, UNSET) for mail in mails], is_joined=True)


def _by_name(headers: Any) -> dict[str, Any]:
    if not isinstance(headers, list):
        return {}
    values: dict[str, list[str]] = {}
    for pair in headers:
        if isinstance(pair, dict) and pair.keys() == {"name", "value"} and isinstance(pair["value"], str):
            values.setdefault(str(pair["name"]).lower(), []).append(pair["value"])
    return {name: ", ".join(each) for name, each in values.items()}
