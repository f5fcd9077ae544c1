"""Secrets in HTTP headers: authorization and cookies."""

from toolview.masking.rule import EXAMPLE_SECRET, Rule
from toolview.masking.rules.regex_finders import last_group
from toolview.masking.secret_values import is_header_credential, is_literal, looks_secret

_SCHEME = "(?:bearer|basic|token|bot|apikey|api-key|negotiate|ssws)"

authorization = Rule(
    "authorization header",
    last_group(
        rf"""authorization["']?\]?\s?[:=, ][ \t]{{0,9}}["']?{_SCHEME} +([^\s"'`]+)""",
        is_header_credential,
    ),
    cues=["authorization"],
    masks="Authorization: Basic «YW5uOmE=»",
    leaves="Authorization: Bearer $TOKEN",
)
bearer = Rule(
    "bearer token",
    last_group(r"\b(?:bearer|basic) +([\w.~+/=-]{12,})", looks_secret),
    cues=["bearer ", "basic "],
    masks=f"sent Bearer «{EXAMPLE_SECRET}»",
    leaves="uses Bearer authentication",
)
digest_response = Rule(
    "digest response",
    last_group(r"""\bdigest\s+(?:[\w*-]{1,20}[=\t](?s:.){0,2000}?\b)??response=["']?([0-9a-f]{16,})"""),
    cues=["response="],
    masks='Digest realm="shop", response="«6629fae49393a053»"',
    leaves="check(response=latest_response)",
)
cookie = Rule(
    "cookie",
    last_group(
        r"""cookie["']?(?:: +["']?|:["']| ["'])([^\s"'=]{1,200}=(?:[^\r\n"']|(?<==)"[^\n"]{0,4096}+")++)""",
        lambda cookies: is_literal(cookies.partition("=")[2]),
    ),
    cues=["cookie"],
    masks="Cookie: «id=1; theme=dark»",
    leaves="Cookie: session=${SESSION}",
)
session_cookie = Rule(
    "session cookie",
    last_group(
        r"\b(?:jsessionid|phpsessid|(?-i:sessionid)|connect\.sid|_\w{1,30}_session)=([\w%.+/=-]{12,})",
        looks_secret,
    ),
    cues=["sessionid=", "sessid=", ".sid=", "_session="],
    masks=f"curl -b 'JSESSIONID=«{EXAMPLE_SECRET}»'",
    leaves="render(sessionid=current_session)",
)


RULES = [authorization, bearer, digest_response, cookie, session_cookie]
