"""Secrets in URLs, and in the data source names of database drivers."""

from toolview.masking.rule import EXAMPLE_SECRET, Rule
from toolview.masking.rules.regex_finders import last_group
from toolview.masking.secret_values import looks_secret

password_in_address = Rule(
    "password in an address",
    last_group(r"""://[^\s:/"']{0,200}:(?!\d{1,5}[/?])((?:(?!://)[^\s"']){1,500})@"""),
    cues=["@"],
    masks="postgres://shop:«ab/c@d»@db/shop",
    leaves="http://db.example:8080/ann@shop",
)
token_in_address = Rule(
    "token in an address",
    last_group(r"://([\w.~-]{16,500})(?::x-oauth-basic|:)?@", looks_secret),
    cues=["@"],
    masks=f"https://«{EXAMPLE_SECRET}»@git.example/shop",
    leaves="ssh://continuous-integration@git.example/shop",
)
signature_in_address = Rule(
    "signature in an address",
    last_group(r"[?&;](?:sig|code|[\w-]{0,20}signature)=([\w%+/=.~-]{12,})", looks_secret),
    cues=["sig=", "code=", "signature="],
    masks=f"/file?sv=2026&sig=«{EXAMPLE_SECRET}%3D»&sp=r",
    leaves="/errors?code=service_unavailable",
)
go_data_source = Rule(
    "Go data source",
    last_group(r"""(?<![\w.-])[\w.-]{1,64}:([^\s"']{1,200})@(?:(?:tcp|unix)\(|/\w)"""),
    cues=["@tcp(", "@unix(", "@/"],
    masks="shop:«swordfish»@tcp(db:3306)/shop",
    leaves='fmt.Sprintf("%s:%s@tcp(%s)/shop", user, pass, host)',
)
oracle_login = Rule(
    "Oracle login",
    last_group(r"""(?:jdbc:oracle:\w+:|\b(?:sqlplus|sqlcl|expdp|impdp) (?:-\w+ )*)\w+/([^\s@]{1,200})"""),
    cues=["oracle:", "sqlplus", "sqlcl", "expdp", "impdp"],
    masks="sqlplus scott/«tiger»@orcl",
    leaves="sqlplus scott/$PASSWORD@orcl",
)


RULES = [password_in_address, token_in_address, signature_in_address, go_data_source, oracle_login]
