"""Secrets that have a fixed place in an address, a header, a statement or a file."""

import re
import string
from collections.abc import Callable, Iterator

from toolview.masking import secret_values, value_bounds
from toolview.masking.rule import CuedText
from toolview.masking.value_bounds import Bounds

Finder = Callable[[CuedText], Iterator[Bounds]]


def _in_group(pattern: str, accept: Callable[[str], bool] = secret_values.is_literal) -> Finder:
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
            if bounds and secret_values.is_literal(cued.text[slice(*bounds)]):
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


_SCHEME = "(?:bearer|basic|token|bot|apikey|api-key|negotiate|ssws)"
authorization = _in_group(
    rf"""authorization["']?\]?\s?[:=, ][ \t]{{0,9}}["']?{_SCHEME} +([^\s"'`]+)""",
    secret_values.is_header_credential,
)
bearer = _in_group(r"\b(?:bearer|basic) +([\w.~+/=-]{12,})", secret_values.looks_secret)
digest_response = _in_group(
    r"""\bdigest\s+(?:[\w*-]{1,20}=(?:"[^"\n]{0,2000}+"|[^\s",]{0,2000}+)[\s,]+){0,16}?"""
    r"""response=["']?([0-9a-f]{16,})"""
)
cookie = _in_group(
    r"""cookie["']?(?:: +["']?|:["']| ["'])([^\s"'=]{1,200}=(?:[^\r\n"']|(?<==)"[^\n"]{0,4096}+")++)""",
    lambda cookies: secret_values.is_literal(cookies.partition("=")[2]),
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
