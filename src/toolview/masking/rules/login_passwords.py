"""Passwords with a fixed place: in SQL, `.netrc`, `.pgpass`, a login call, or after a Chinese label."""

import re
import string
from collections.abc import Iterator

from toolview.masking.rule import CuedText, Rule, rule
from toolview.masking.rules.regex_finders import last_group, string_after
from toolview.masking.secret_values import looks_secret
from toolview.masking.value_bounds import Bounds, quoted_string

# In lower case these are also common words, unless the statement is about a user.
_IDENTIFIED = r"(?:(?-i:IDENTIFIED)|\b(?:user|grant)\s[^;]{1,300}?\sidentified)"
_HOST_AND_PORT = r"(?<![\w.*-])(?:[\w.-]{1,100}|\*):(?:\d{4,5}|\*):"
# `abcd:12::1/64`, after the `2001:1700:` that would pass for a host and a port.
_REST_OF_IPV6 = r"(?:[0-9a-f]{0,4}:){2,6}[0-9a-f]{0,4}(?![\w:])"
# The end of a port, and the start of a database's name.
_PGPASS_CUES = [f"{last}:{first}" for last in string.digits + "*" for first in string.ascii_lowercase + "_*"]
_LOGIN_CUES = ["auth", "login", "log_in", "credential", "connect", "pdo", "mysqli", "crypt"]
# `login("ann", ` or `auth=(user, `, up to the quote of the password.
_LOGIN = re.compile(
    r"""(?:auth\w{0,20}\ ?=\ ?|(?:\blog_?in|auth|credential|connect|PDO|mysqli|crypt)\w{0,20})
    \(\s*(?:(?:"[^"\n]{0,300}"|'[^'\n]{0,300}'|[$\w.]{1,60}),\s*){1,2}(?=["'])""",
    re.VERBOSE | re.IGNORECASE,
)

sql_password = Rule(
    "SQL password",
    string_after(rf"""{_IDENTIFIED} (?:with \S+ )?(?:by|as) (?:password )?(?=["'])"""),
    cues=["identified "],
    masks="CREATE USER ann IDENTIFIED BY '«swordfish»';",
    leaves="Rows are identified by their id.",
)
oracle_password = Rule(
    "Oracle password",
    last_group(r"\bidentified by ([\w#$]{6,})", looks_secret),
    cues=["identified by"],
    masks="ALTER USER ann IDENTIFIED BY «swordfish9»;",
    leaves="ALTER USER ann IDENTIFIED BY VALUES hash;",
)
netrc_password = Rule(
    ".netrc password",
    last_group(r"\b(?:machine\s+\S+|default)\s+login\s+\S+\s+password[ \t]+(\S+)"),
    cues=["login"],
    masks="machine a.example\n  login ann\n  password «swordfish»",
    leaves="The machine asks for a login and password twice.",
)
pgpass_password = Rule(
    ".pgpass password",
    last_group(rf"{_HOST_AND_PORT}(?!{_REST_OF_IPV6})[a-z_*][\w-]*:[\w*@.-]+:(\S{{1,200}})$"),
    cues=_PGPASS_CUES,
    masks="db.example:5432:shop:ann:«swordfish»",
    leaves="ann:x:5432:5432:Ann:/home:/bin/sh",
)
chinese_label = Rule(
    "Chinese label",
    last_group(r"(?:密码|口令|密钥|令牌)[是为]?[:： ]+[`*]*([!#-_a-~]{6,200})", looks_secret),
    cues=["密码", "口令", "密钥", "令牌"],
    masks="数据库密码：«swordfish9»，请保密",
    leaves="密码：必填",
)


@rule(
    "login",
    cues=_LOGIN_CUES,
    masks='smtp.login("ann", "«swordfish9»")',
    leaves='socket.connect("shop", "orders")',
)
def logins(cued: CuedText) -> Iterator[Bounds]:
    """Find the password after the user in a call such as login("ann", "…")."""
    for call in cued.matches(_LOGIN, _LOGIN_CUES):
        bounds = quoted_string(cued.text, call.end())
        if bounds and looks_secret(cued.text[slice(*bounds)]):
            yield bounds


RULES = [sql_password, oracle_password, netrc_password, pgpass_password, chinese_label, logins]
