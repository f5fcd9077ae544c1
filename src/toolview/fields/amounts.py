"""Numbers as results write them: plain, in a string, as money, or with a unit."""

import re
from decimal import Decimal, DecimalException
from typing import Any

from toolview.core import exact_json

# "-5.5", "$12,000.00", "-$3", "1.5 MB", "12%", "80.25 EUR"
_AMOUNT = re.compile(
    r"""(?P<sign>[-+\u2212]?) (?:[$€£¥₹]\ ?(?P<inner_sign>-?))?
    (?P<digits>(?:\d{1,3}(?:,\d{3}){1,20}|\d{1,60})(?:\.\d{1,60})?|\.\d{1,60}) (?P<exponent>[eE][-+]?\d{1,3})?
    \ ?(?P<unit>[A-Za-zµ°%€£]{0,12})""",
    re.VERBOSE | re.ASCII,
)
_CURRENCY_CODE = re.compile(r"[A-Z]{3}")


def _scales(scale: float, names: str) -> dict[str, Decimal]:
    return dict.fromkeys(names.split(), Decimal(str(scale)))


def _measures(measure: str, units: str) -> dict[str, str]:
    return dict.fromkeys(units.split(), measure)


# Each unit in bytes or in seconds. "m" may be minutes, metres or thousandths, and so has no scale.
_SCALES = {
    **_scales(1, "% € £ °C °F x m g B byte bytes s sec secs second seconds"),
    **_scales(10**3, "k K kB KB kg km"),
    **_scales(10**6, "M MB"),
    **_scales(10**9, "G GB"),
    **_scales(10**12, "T TB"),
    **_scales(2**10, "Ki KiB"),
    **_scales(2**20, "Mi MiB"),
    **_scales(2**30, "Gi GiB"),
    **_scales(2**40, "Ti TiB"),
    **_scales(1e-9, "ns"),
    **_scales(1e-6, "us µs"),
    **_scales(1e-3, "ms mg"),
    **_scales(60, "min mins minute minutes"),
    **_scales(3600, "h hr hrs hour hours"),
    **_scales(86400, "d day days"),
}
_MEASURES = {
    **_measures("", "k K M G T"),
    **_measures("size", "B byte bytes kB KB MB GB TB Ki KiB Mi MiB Gi GiB Ti TiB"),
    **_measures("duration", "ns us µs ms s sec secs second seconds min mins minute minutes"),
    **_measures("duration", "h hr hrs hour hours d day days"),
}
# All of "-$1,200.50" but the "$", and all of "1e3 ms" but the "ms".
_NOT_A_UNIT = re.compile(r"\d[eE][-+]?\d|[-+\u2212\d.,\s]")


def amount_of(value: Any) -> Decimal | None:
    """Give a value's exact size, in its unit's base: 1500 for "1.5 KB". None if it is no amount."""
    if exact_json.is_number(value):
        return _exact(str(value))
    found = _AMOUNT.fullmatch(value.strip()) if isinstance(value, str) and len(value) < 200 else None
    if found is None:
        return None
    unit = found["unit"]
    if unit and unit not in _SCALES and not _CURRENCY_CODE.fullmatch(unit):
        return None
    size = Decimal(found["digits"].replace(",", "") + (found["exponent"] or ""))
    if unit in _SCALES:
        size *= _SCALES[unit]
    is_negative = found["sign"] in ("-", "\u2212") or found["inner_sign"]
    return size.copy_negate() if is_negative else size


def measure_of(text: str) -> str:
    """Name what an amount measures. Amounts can be compared only if this is the same."""
    unit = _NOT_A_UNIT.sub("", text)
    return _MEASURES.get(unit, unit)


def _exact(text: str) -> Decimal | None:
    try:
        number = Decimal(text)
    except DecimalException:
        return None
    return None if number.is_nan() else number
