"""Secrets that have a fixed place in an address, a header, a statement or a file."""

import re
import string
from collections.abc import Callable, Iterator

from toolview.masking import bare_words, randomness, secret_values, value_bounds
from toolview.masking.rule import CuedText
from toolview.masking.value_bounds import Bounds

Finder = Callable[[CuedText], Iterator[Bounds]]

_VARIABLE = re.compile(r"\$[A-Za-z_]{1,40}|password|passwd|pass|pwd|secret|token", re.IGNORECASE)


def is_literal(value: str) -> bool:
    """Say whether what stands in a secret's place is the secret, and not a stand-in for it."""
    return not (
        secret_values.is_placeholder(value)
        or (_VARIABLE.fullmatch(value) and not randomness.is_random(value))
    )


def _in_group(pattern: str, accept: Callable[[str], bool] = is_literal) -> Finder:
    """Make a finder of what a pattern has in its last group."""
    compiled = re.compile(pattern, re.IGNORECASE | re.MULTILINE)

    def find(cued: CuedText) -> Iterator[Bounds]:
        for found in compiled.finditer(cued.text):
            group = found.lastindex or 0
            if accept(found[group]):
                yield found.span(group)

    return find


def _after(pattern: str) -> Finder:
    """Make a finder of the string that follows a pattern."""
    compiled = re.compile(pattern, re.IGNORECASE)

    def find(cued: CuedText) -> Iterator[Bounds]:
        for found in compiled.finditer(cued.text):
            bounds = value_bounds.quoted_string(cued.text, found.end())
            if bounds and is_literal(cued.text[slice(*bounds)]):
                yield bounds

    return find


password_in_address = _in_group(r"""://[^\s:/"']{0,200}:(?!\d{1,5}[/?])((?:(?!://)[^\s"']){1,500})@""")
token_in_address = _in_group(r"://([\w.~-]{16,500})(?::x-oauth-basic|:)?@", secret_values.looks_secret)
signature_in_address = _in_group(
    r"[?&;](?:sig|code|[\w-]{0,20}signature)=([\w%+/=.~-]{12,})", secret_values.looks_secret
)
go_data_source = _in_group(r"""(?<![\w.-])[\w.-]{1,64}:([^\s"']{1,200})@(?:(?:tcp|unix)\(|/\w)""")
oracle_login = _in_group(
    r"""(?:jdbc:oracle:\w+:|\b(?:sqlplus|sqlcl|expdp|impdp) (?:-\w+ )*)\w+/([^\s@]{1,200})"""
)


def _is_a_credential(value: str) -> bool:
    is_an_expression = not value.isidentifier() and bare_words.is_code(value)
    is_a_variable = value.lower().endswith(("token", "key", "jwt")) and bare_words.is_code(value)
    return is_literal(value) and not (
        secret_values.is_common_word(value) or is_an_expression or is_a_variable
    )


_SCHEME = "(?:bearer|basic|token|bot|apikey|api-key|negotiate|ssws)"
authorization = _in_group(
    rf"""authorization["']?\]?\s?[:=, ][ \t]{{0,9}}["']?{_SCHEME} +([^\s"'`]+)""", _is_a_credential
)
bearer = _in_group(r"\b(?:bearer|basic) +([\w.~+/=-]{12,})", secret_values.looks_secret)
digest_response = _in_group(
    r"""\bdigest\s+(?:[\w*-]{1,20}=(?:"[^"\n]{0,2000}+"|[^\s",]{0,2000}+)[\s,]+){0,16}?"""
    r"""response=["']?([0-9a-f]{16,})"""
)
cookie = _in_group(
    r"""cookie["']?(?:: +["']?|:["']| ["'])([^\s"'=]{1,200}=(?:[^\r\n"']|(?<==)"[^\n"]{0,4096}+")++)""",
    lambda cookies: is_literal(cookies.partition("=")[2]),
)

session_cookie = _in_group(
    r"\b(?:jsessionid|phpsessid|(?-i:sessionid)|connect\.sid|_\w{1,30}_session)=([\w%.+/=-]{12,})",
    secret_values.looks_secret,
)

# In lower case these are also common words, unless the statement is about a user.
_IDENTIFIED = r"(?:(?-i:IDENTIFIED)|\b(?:user|grant)\s[^;]{1,300}?\sidentified)"
sql_password = _after(rf"""{_IDENTIFIED} (?:with \S+ )?(?:by|as) (?:password )?(?=["'])""")
oracle_password = _in_group(r"\bidentified by ([\w#$]{6,})", secret_values.looks_secret)
netrc_password = _in_group(r"\b(?:machine\s+\S+|default)\s+login\s+\S+\s+password[ \t]+(\S+)")
pgpass_password = _in_group(
    r"(?<![\w.*-])(?:[\w.-]{1,100}|\*):(?:\d{4,5}|\*):[a-z_*][\w-]*:[\w*@.-]+:(\S{1,200})$"
)
# The end of a port, and the start of a database's name.
PGPASS_CUES = [f"{last}:{first}" for last in string.digits + "*" for first in string.ascii_lowercase + "_*"]
chinese_label = _in_group(
    r"(?:密码|口令|密钥|令牌)[是为]?[:： ]+[`*]*([!#-_a-~]{6,200})", secret_values.looks_secret
)
