"""What the words of a field's name say about its worth: `unit_price` is for people, `lock_version` is not.

The lists hold everyday words of many trades. What only one service calls a thing belongs in its recipe.
"""

from collections.abc import Sequence

from toolview.core.record_keys import key_list
from toolview.fields import vocabulary

_FOR_PEOPLE = frozenset(
    key_list(
        "average mean median popularity email phone mobile company organization department team role title "
        "owner assignee author artist city country region location place zone room venue address hostname "
        "host domain fqdn ip port price cost amount total balance due paid unpaid outstanding revenue "
        "salary budget currency value rate quantity qty stock size length duration hours minutes distance "
        "weight temperature temp humidity chance percent percentage progress usage used quota capacity "
        "uptime latency cpu memory ram ttl rating score rank points votes stars likes views downloads "
        "followers subscribers members comments replies forks citations attempts restarts errors failures "
        "count version model brand vendor product plan tier sku serial tracking carrier service package "
        "category genre topic tags labels language license industry sector symbol year project client "
        "customer branch environment image engine platform os protocol method schedule status state stage "
        "phase priority severity risk result reason condition summary output answer active paused completed "
        "done resolved verified compliant decision verdict outcome"
    )
)
_FOR_PROGRAMS = frozenset(
    key_list(
        "internal legacy deprecated raw schema resource format locale timezone tz mode flag flags "
        "config configuration setting settings option options preferences default defaults policy allow "
        "allows allowed can enable enabled disable disabled hide hidden visible auto sort ordering position "
        "index idx offset color colour theme style layout template font view lock revision rev sequence seq "
        "counter generation cache cached sync external sys system slug lower lowercase uppercase encoded "
        "encoding mime projection notification notifications"
    )
)
# "lcy" is accountants' word for the local currency.
_CURRENCIES = key_list("usd eur gbp jpy cny inr cad aud chf brl lcy")
_NAME_OF_A_VALUE = ("name", "names", "number", "code", "level", "type", "text", "label", "gb", "mb", "usd")


def is_for_people(words: Sequence[str]) -> bool:
    """Go by a name's noun: `price` in `unit_price`, and `company` in `company_name`."""
    nouns = words[-2:] if words[-1] in _NAME_OF_A_VALUE else words[-1:]
    return not _FOR_PEOPLE.isdisjoint(nouns) or is_a_sum_of_money(words)


def is_a_sum_of_money(words: Sequence[str]) -> bool:
    """Take `balance_eur`, whose last word only says in which currency the sum is given."""
    return len(words) == 2 and words[0] in vocabulary.KEY_FACT_WORDS and words[1] in _CURRENCIES


def names_a_setting(words: Sequence[str]) -> bool:
    """Take `sort_order`, but not `view_count`, whose noun is for people."""
    return not _FOR_PROGRAMS.isdisjoint(words) and not is_for_people(words)
