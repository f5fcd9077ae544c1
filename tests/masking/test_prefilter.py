"""The prefilter may only skip work, and unrelated words change no answer."""

import base64
import json
import re
from unittest.mock import patch

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.masking.test_rules import CODE, FORMS, GUTTERS, SECRETS, behind
from toolview.masking import Masker, detection, prefilter, replacement, secret_names, secret_values
from toolview.masking.rules import RULES, near_names, table_columns

SECRET = SECRETS[0]
CUES = sorted({*secret_names.CUES, *(cue for rule in RULES for cue in rule.cues)})
PATTERNS = {cue: re.compile(f"(?={re.escape(cue)})", re.IGNORECASE) for cue in CUES}
HASH = "9f3a71c0" * 5


def read_without_prefilter(text):
    """Offer every cue, so that no text and no rule is skipped, and find the places of each the slow way."""
    cues = {cue: [found.start() for found in PATTERNS[cue].finditer(text)] for cue in CUES}
    return prefilter.CuedText(text, cues, prefilter._names_in(text, cues))


def masked(text):
    masker = Masker()
    return masker.text(text), masker.masked


def masked_without_shortcuts(text):
    with (
        patch.object(detection._PREFILTER, "read", read_without_prefilter),
        patch.object(replacement, "_is_valid_json", return_value=False),
        patch.object(table_columns, "_IN_NO_HEADER", re.compile("(?!)")),
        patch.object(near_names, "_ALPHANUMERIC_AS_A", b"a" * 256),
        patch.object(secret_values, "_CAPITAL_OR_DIGIT", re.compile("")),
    ):
        return masked(text)


def in_base64(text):
    return json.dumps({"content": base64.b64encode(text.encode()).decode()})


def all_escaped(text):
    return '["' + "".join(f"\\u{ord(character):04x}" for character in text) + '"]'


NAMES = st.sampled_from(
    [
        *["password", "DB_PASSWORD", "api_key", "token", "--token", "--auth", "GITHUB_PAT", "credentials"],
        *["salt", "key", "signature", "max_tokens", "password_file", "name", "密码", "密钥", "口令", "中文"],
    ]
)
VALUES = st.sampled_from(
    [
        *SECRETS,
        "supersecretvalue",
        "swordfish",
        "pass-word-of-ann",
        "a b c",
        "20000",
        "$TOKEN",
        "f(x)",
        "Größe",
    ]
)
SYNTAX = st.sampled_from(
    [
        "{} {}",
        "{}={}",
        "{}: {}",
        "{} = '{}'",
        '{{"{}": "{}"}}',
        "<{0}>{1}</{0}>",
        "id,{}\n1,{}",
        "{}：{}",
        "{}\n{}",
    ]
)
EXAMPLES = st.sampled_from([re.sub("[«»]", "", text) for rule in RULES for text in (rule.masks, rule.leaves)])
FILLERS = st.sampled_from([HASH, "commit 5d41402a", "aBcDeFg", "key=", "base64", "a blob", "中文", "the end"])
WRAPPERS = st.sampled_from(
    [
        str,
        str.upper,
        json.dumps,
        in_base64,
        all_escaped,
        lambda text: json.dumps([json.dumps({"out": text})]),
        lambda text: json.dumps([text]).replace("/", "\\/"),
    ]
)


@st.composite
def altered_examples(draw):
    """Replace one word, number or sign. That may take away a rule's cue, and leave what its pattern needs."""
    pieces = re.findall(r"[A-Za-z]+|\d+|(?s:.)", draw(EXAMPLES))
    pieces[draw(st.integers(0, len(pieces) - 1))] = draw(st.sampled_from(["", "\t", "\n", "other", "7000"]))
    return "".join(pieces)


LINES = st.one_of(
    EXAMPLES,
    altered_examples(),
    st.builds(str.format, SYNTAX, NAMES, VALUES),
    st.builds(str.replace, st.sampled_from(FORMS + CODE), st.just("@@"), VALUES),
)


@st.composite
def texts(draw):
    text = "\n".join(draw(st.lists(LINES | FILLERS, min_size=1, max_size=3)))
    return draw(WRAPPERS)(behind(draw(st.sampled_from(GUTTERS)), text))


OFTEN = settings(max_examples=max(600, settings().max_examples))


@OFTEN
@given(texts())
@example(json.dumps([f"密钥：{SECRET}"]))
@example("name: password \\text=swordfish")
@example("REPLACE INTO users (name, password) VALUES ('ann', 'swordfish');")
def test_masking_is_the_same_without_the_prefilter(text):
    assert masked(text) == masked_without_shortcuts(text)


@OFTEN
@given(texts(), st.lists(FILLERS | st.sampled_from(CUES), min_size=1, max_size=5))
def test_words_far_away_change_nothing(text, words):
    text += "\n\n" + "and so on\n" * 70
    expected = Masker().text(text)
    assert Masker().text(text + " ".join(words))[: len(expected)] == expected


@pytest.mark.parametrize("beside", ["", f"{HASH}\n", "a digest of 中文 on :5432\n"], ids=len)
@pytest.mark.parametrize(
    "text",
    [
        "deploy --token «supersecretvalue»",
        "db.example:25060:shop:ann:«swordfish»",
        "machine a.example login\tann password «swordfish»",
        f'new PDOWrapper("shop", "«{SECRET}»")',
        'Digest username="ann",\n  nc=00000001, response="«6629fae49393a053»"',
        "inet6 2001:1700:abcd:12::1/64",
        "Digest realm='tea shop', response='«6629fae49393a053»'",
        "cached response=6629fae49393a053",
        'run({cmd:"ls","max_output_tokens":20000});text(r.output)',
        "run({max_output_tokens:20000});text(r2.output)",
    ],
)
def test_a_text_is_masked_alike_whatever_stands_beside_it(text, beside):
    assert Masker().text(beside + re.sub("[«»]", "", text)) == beside + re.sub("«.*?»", "[masked]", text)


def test_a_secret_number_ends_before_the_code_after_it():
    assert Masker().text('run({"password":20000});text(r)') == 'run({"password":"[masked]"});text(r)'


def test_base64_is_read_also_where_no_word_names_the_encoding():
    assert Masker().text(in_base64(f"DB_PASSWORD={SECRET}")) == in_base64("DB_PASSWORD=[masked]")


@pytest.mark.parametrize("label", ["密码", "口令", "密钥", "令牌"])
def test_each_chinese_label_is_masked(label):
    assert Masker().text(f"{label}：{SECRET}") == f"{label}：[masked]"


def test_a_cue_outside_ascii_is_only_itself():
    scanner = prefilter.Prefilter(RULES)
    assert scanner.read("中文 ?? éé").cues == {}
    assert scanner.read("é 密钥 key").cues == {"密钥": [2], "key": [5]}


def test_a_copy_is_not_hidden_by_a_longer_value_outside_ascii():
    masker = Masker()
    masker.text(f'password = "{SECRET}"\nsecret = "{SECRET}é"')
    assert masker.text(f"Größe {SECRET}? 中 {SECRET}é.") == "Größe [masked]? 中 [masked]."


@pytest.mark.parametrize(
    "text",
    [
        r".venv\Scripts\twine upload -u ann -p swordfish99 dist",
        r"C:\Windows\net user ann swordfish99 /add",
        r"HKCU\App\token=swordfish99",
    ],
)
def test_a_backslash_hides_no_cue_that_starts_like_an_escape(text):
    assert Masker().text(text) == text.replace("swordfish99", "[masked]")
