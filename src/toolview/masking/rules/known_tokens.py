"""Secrets that are known by their own form, wherever they stand."""

import re
from collections.abc import Iterator

from toolview.masking.rule import EXAMPLE_SECRET, CuedText, rule
from toolview.masking.secret_values import is_private_key_line, is_token_body
from toolview.masking.value_bounds import Bounds

# How the tokens of each service begin. A long run of letters and digits must follow.
_SERVICES = {
    "1Password": "ops_eyJ",
    "age": "AGE-SECRET-KEY-1",
    "Alibaba Cloud": "LTAI",
    "Anthropic, OpenAI, DeepSeek and others": "sk-",
    "Artifactory": "AKCp",
    "Atlassian": "ATATT3 ATCTT3",
    "Brevo": "xkeysib-",
    "Databricks": "dapi",
    "DigitalOcean": "dop_v1_ doo_v1_ dor_v1_",
    "Docker": "dckr_pat_ SWMTKN-1-",
    "Doppler": "dp.pt. dp.st. dp.ct.",
    "Dynatrace": "dt0c01.",
    "Figma": "figd_",
    "Fly.io": "fo1_ fm1r_ fm1a_ fm2_",
    "GitHub": "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_",
    "GitLab": "glpat- gldt- glrt- glcbt- glptt- glft- gloas- glsoat- glagent- GR1348941",
    "Google": "AIza ya29. GOCSPX-",
    "Grafana": "glc_ glsa_ eyJrIjoi",
    "Groq": "gsk_",
    "Heroku": "HRKU-",
    "Hugging Face": "hf_ api_org_",
    "Linear": "lin_api_",
    "Netlify": "nfp_",
    "New Relic": "NRAK-",
    "Notion": "ntn_",
    "npm": "npm_",
    "OpenShift": "sha256~",
    "Perplexity": "pplx-",
    "PlanetScale": "pscale_tkn_ pscale_pw_ pscale_oauth_",
    "Postman": "PMAK-",
    "Pulumi": "pul-",
    "PyPI": "pypi-AgE",
    "Replicate": "r8_",
    "RubyGems": "rubygems_",
    "SendGrid": "SG.",
    "Sentry": "sntrys_ sntryu_",
    "Shopify": "shpat_ shpca_ shppa_ shpss_",
    "Slack": "xoxa- xoxb- xoxe- xoxp- xoxr- xoxs- xapp-",
    "SonarQube": "squ_ sqp_ sqa_",
    "Sourcegraph": "sgp_",
    "Square": "sq0atp- sq0csp-",
    "Stripe": "sk_live_ sk_test_ rk_live_ rk_test_ whsec_",
    "Supabase": "sbp_ sb_secret_",
    "Tailscale": "tskey-",
    "Tavily": "tvly-",
    "Terraform": ".atlasv1.",
    "Vault": "hvs. hvb.",
    "xAI": "xai-",
}
PREFIXES = " ".join(_SERVICES.values()).split()
# What follows a prefix. It may have several pieces, with dots between them.
_BODY = re.compile(r"[\w+/-]{16,4000}+(?:\.[\w-]{8,4000}+){0,3}={0,2}", re.ASCII)
_PIECE = re.compile(r"[A-Za-z0-9]{10,}")

# Forms that a prefix alone does not describe, by their cue.
_WHOLE_FORMS = {
    "AKIA": r"AKIA[A-Z0-9]{16}",
    "ASIA": r"ASIA[A-Z0-9]{16}",
    "eyJ": r"(?<![\w-])eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*",  # a JSON Web Token
    ":AA": r"(?<!\d)\d{8,10}:AA[\w-]{30,40}",  # a Telegram bot
    "Q~": r"(?<![\w~.])[\w~.]{3}\dQ~[\w~.-]{31,34}",  # Microsoft Entra
    "hooks.slack": r"(?<=hooks\.slack\.com/)(?:services|workflows|triggers)/[\w/]{16,}",
    "api/webhooks/": r"(?<=api/webhooks/)\d{6,}/[\w-]{16,}",  # Discord
    **dict.fromkeys(
        ("$2a$", "$2b$", "$2y$", "$1$", "$5$", "$6$", "$y$", "$apr1$", "$argon2"),
        r"\$(?:2[aby]|[156y]|apr1|argon2i?d?)\$[\w./+$=,]{20,}",  # a password's hash
    ),
}

# In two pieces, so that no scanner takes this file for a leak.
_BEGIN_KEY = "-----BEGIN " + "PRIVATE KEY-----"
_KEY_MARK = re.compile(r"-----(BEGIN|END) [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----")
_KEY_LINE = re.compile(r"(?<!\\)[A-Za-z0-9+/=]{16,}")
# The last line of a key, which may be as short as `Ag==`.
_SHORT_KEY_LINE = re.compile(r"(?<![\w\\])[A-Za-z0-9+/=]++(?=\r?\n|\\+[rn])")
_LONGEST_KEY = 14_000


@rule(
    "token of a known service",
    cues=PREFIXES,
    masks=f"using «glpat-{EXAMPLE_SECRET}»",
    leaves="pip install sk-learn-compatible-estimators",
)
def prefixed_tokens(cued: CuedText) -> Iterator[Bounds]:
    text = cued.text
    for prefix in cued.cues.keys() & PREFIXES:
        end = 0
        for start in cued.cues[prefix]:
            if start < end or not _starts_a_token(text, start, prefix):
                continue
            if body := _BODY.match(text, start + len(prefix)):
                end = body.end()
                if any(map(is_token_body, _PIECE.findall(body[0]))):
                    yield start, end


def _starts_a_token(text: str, start: int, prefix: str) -> bool:
    """A short prefix is also the end of many words, as "sk-" is of "task-"."""
    is_distinctive = len(prefix) > 4 or prefix.startswith("gh")
    return text.startswith(prefix, start) and (is_distinctive or not text[start - 1 : start].isalnum())


@rule(
    "secret of a known form",
    cues=list(_WHOLE_FORMS),
    masks=f"as «AKIA{EXAMPLE_SECRET.upper()}»",
    leaves="ASIAN MARKETS CLOSED",
)
def whole_forms(cued: CuedText) -> Iterator[Bounds]:
    for form in {_WHOLE_FORMS[cue] for cue in cued.cues.keys() & _WHOLE_FORMS.keys()}:
        yield from (found.span() for found in re.finditer(form, cued.text, re.ASCII))


@rule(
    "private key",
    cues=["private key"],
    masks=f"{_BEGIN_KEY}\n«{EXAMPLE_SECRET * 4}»",
    leaves=f"-----BEGIN CERTIFICATE-----\n{EXAMPLE_SECRET * 4}",
)
def private_key_lines(cued: CuedText) -> Iterator[Bounds]:
    """Find only the key's own characters, so that what is around them survives. A cut key has one mark."""
    text = cued.text
    marks = list(_KEY_MARK.finditer(text))
    for before, after in zip([None, *marks], [*marks, None], strict=True):
        has_begun = before is not None and before[1] == "BEGIN"
        ends = after is not None and after[1] == "END"
        start = before.end() if before else 0
        end = after.start() if after else len(text)
        if has_begun:
            end = min(end, start + _LONGEST_KEY)
        elif ends:
            start = max(start, end - _LONGEST_KEY)
        else:
            continue
        # A program that only names the mark has long words too.
        lines = [line for line in _KEY_LINE.finditer(text, start, end) if is_private_key_line(line[0])]
        yield from (line.span() for line in lines)
        if ends:
            yield from (line.span() for line in _SHORT_KEY_LINE.finditer(text, max(start, end - 120), end))


RULES = [prefixed_tokens, whole_forms, private_key_lines]
