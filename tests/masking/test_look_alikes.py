"""Texts that only look like secrets, each beside the nearest text that holds one, which «…» marks."""

import json
import re

import pytest

from toolview.masking import Masker

FILE_ID = "aB3dE5gH7jK9mN1pQ3sT5v"
RANDOM = "q7Zt4KmW" + "x2Lp9RbV"
COMPARISON = "| Topic | API Key |\n|---|---|\n| Limits | 1x baseline |\n| Price | Pay-per-token |\n"
JWT_HEADER = "eyJ" + "hbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9"

PAIRS = {
    "words under a heading": (COMPARISON + "\nIt is Pay-per-token.", COMPARISON + f"| Ours | «{RANDOM}» |"),
    "single words under a heading": (
        "| Plan | API Key |\n|---|---|\n| Free | Supported |",
        "| Plan | Password |\n|---|---|\n| Free | «Swordfish» |\n| Paid | «my dog Rex» |",
    ),
    "words under a heading in HTML": (
        "<tr><th>Plan</th><th>API Key</th></tr><tr><td>Free</td><td>No issues</td></tr>",
        "<tr><th>Plan</th><th>API Key</th></tr><tr><td>Free</td><td>«swordfish»</td></tr>",
    ),
    "a phrase under a heading": (
        "| Plan | Recovery key |\n|---|---|\n| Free | Sent by mail |",
        "| Plan | Recovery key |\n|---|---|\n| Free | «amber kettle meadow walnut» |",
    ),
    "words after a label": ("- API Key: Pay-per-token", f"- API Key: «{RANDOM}»"),
    "the id of a file": (f'{{"fileKey": "{FILE_ID}"}}', f'{{"fileKey": "«{FILE_ID}==»"}}'),
    "the id of a file in prose": (f"The fileKey is `{FILE_ID}`", f"ENCRYPTION_FILE_KEY=«{FILE_ID}»"),
    "a count before code": (
        'run({cmd:"git show 9f3a71c0","max_output_tokens":20000});text(r.output)',
        'run({"password":"«swordfish»"});text(r.output)',
    ),
    "a prefix alone": ("OPENAI_API_KEY=sk-... bun start", "OPENAI_API_KEY=«sk-tea»"),
    "an id after a prompt": (
        json.dumps({"prompt": "Read the key files", "agentId": "a1dff3279acb07ad3"}),
        json.dumps({"command": "gh auth token", "output": "«a1dff3279acb07ad3»"}, ensure_ascii=False),
    ),
    "a commit in a sentence": ("Tests pass: All 72 ran on `5d41402a`", 'pass: old or "«5d41402a»"'),
    "a colour": ("const tokens = {glow: '#00D08466'}", "const tokens = {ci: '«00D08466»'}"),
    "an advisory": ("npm\tjs-cookie\tGHSA-q2x8-664m-686j", f"npm\tjs-cookie\t«{RANDOM}»"),
    "a token's header": (f"A token, such as '{JWT_HEADER}...'", f"A token, such as '«{RANDOM}»...'"),
    "a wallet's address": (
        "The token of 0x52aB9cD41eF7a3B8c6D2e9F1",
        "The token of «0x52AB9CD41EF7A3B8C6D2E9F1»",
    ),
    "a numbered line of code": (
        "    40→@ApiBearerAuth()\n    41→@UseGuards(JwtAuthGuard)",
        f"    40→gh auth token\n    41→«{RANDOM}»",
    ),
    "a package's signatures": (f'{{"signatures": [{{"sig": "{RANDOM}"}}]}}', f"/file?sig=«{RANDOM}»"),
    "the owner of a key": ('setApiKey("shop", env.MY_KEY)', 'setApiKey("shop", "«my-temp-one»")'),
}


@pytest.mark.parametrize(("harmless", "secret"), PAIRS.values(), ids=PAIRS)
def test_the_look_alike_stays_and_the_secret_is_masked(harmless, secret):
    assert Masker().text(harmless) == harmless
    assert Masker().text(re.sub("[«»]", "", secret)) == re.sub("«.*?»", "[masked]", secret)
