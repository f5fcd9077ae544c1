import base64
import gzip
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.kit.logs import answered, call, fixture, prompted, read_log, said, started, toolview, write_log
from toolview import present
from toolview.logs.location import Location
from toolview.logs.log import Log
from toolview.logs.selection import Selection
from toolview.masking import Masker
from toolview.render import markdown
from toolview.viewer.export import Export

# Put together here, so that no scanner takes this file for a leak.
GITHUB, OPENAI, AWS = "ghp_" + "Ab1" * 12, "sk-" + "proj-" + "Zy9" * 10, "AKIA" + "ABCDEFGH23456789"
JWT = "eyJ" + "hbGciOiJIUzI1NiJ9.eyJzdWIiOiJ0ZWEifQ.c2lnbmF0dXJl"
KEY_LINES = ["MIIEvQ" + "Qk9yZGVy" * 7, "c2Vjb25k" * 8, "dGFpbA=="]
KEY = ["-----BEGIN RSA " + "PRIVATE KEY-----", *KEY_LINES, "-----END RSA " + "PRIVATE KEY-----"]
COMMIT, UUID = "12ab" * 10, "6f1e0c0a-52d5-4c3a-9d8e-0123456789ab"
SECRETS = [
    GITHUB,
    OPENAI,
    AWS,
    JWT,
    *KEY_LINES,
    "hunter2pass",
    "urlpass99",
    "dXNlcjpwYXNz",
    "two words",
    "ORDER-4711",
    "31337",
]


@pytest.fixture
def leaky(tmp_path):
    numbered = "\n".join(f"{n}: {line}" for n, line in enumerate(KEY, 1))
    window = f"<path>/w/k.pem</path>\n<type>file</type>\n<content>\n{numbered}\n\n(End of file - total 5 lines)\n</content>"
    meta = {
        "path": "/w/k.pem",
        "offset": 1,
        "totalLines": 5,
        "lines": [{"number": n, "text": t} for n, t in enumerate(KEY, 1)],
    }
    nested = json.dumps(
        {"result": json.dumps([{"apiKey": "two words", "pin_secret": 31337, "key": "\n".join(KEY)}])}
    )
    return write_log(
        tmp_path / "s.jsonl",
        prompted(f"{'Please ' * 12}use {GITHUB} for ORDER-4711"),
        said(f"I will log in with hunter2pass at {COMMIT}, run {UUID}."),
        started("a", "read", {"file_path": "k.pem"}),
        answered("a", window, meta=meta),
        started(
            "b",
            "bash",
            {
                "command": f"curl -H 'Authorization: Basic dXNlcjpwYXNz' https://me:urlpass99@db.example/?k={AWS}"
            },
        ),
        answered("b", f"DB_PASSWORD=hunter2pass\n\x1b[32m{OPENAI}\x1b[0m"),
        started("c", arguments={"note": f"line\n{JWT}"}),
        answered("c", nested),
    )


def exported(log, name, *options):
    """All that is in the file, unpacked, and what the command said."""
    said = toolview("export", log, "-o", path := log.with_name(name), *options).err
    text = path.read_text("utf-8")
    packed = re.findall(r'type="application/gzip" id="[\w-]+">(.*?)<', text)
    unpacked = "".join(gzip.decompress(base64.b64decode(chunk)).decode() for chunk in packed)
    return text + unpacked + re.sub(r"<[^<>]*>|\\(?=\W|_)", "", text + unpacked), said


@pytest.mark.parametrize("name", ["run.html", "run.md"])
def test_no_copy_of_a_secret_escapes(leaky, name):
    text, said = exported(leaky, name, "--redact", r"ORDER-\d+")
    assert [secret for secret in SECRETS if secret[:10] in text] == []
    assert COMMIT in text and UUID in text and "lines 1–5 of 5" in text and "1 row" in text
    assert f"{len(SECRETS)} likely secrets masked. Images are not masked." in said
    text, said = exported(leaky, name, "--no-redact")
    assert all(secret in text for secret in SECRETS) and "not masked" in said


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ('api_key = "abc def"', 'api_key = "[masked]"'),
        ("password: swordfish\nuser: me", "password: [masked]\nuser: me"),
        ("{'token': 'abc', 'n': 1.10}", "{'token': '[masked]', 'n': 1.10}"),
        (
            '{"credentials": {"a": ["x", 1]}, "n": 1.10}',
            '{"credentials": {"a": ["[masked]", "[masked]"]}, "n": 1.10}',
        ),
        ('[{"a": "{\\"secret\\": \\"abc\\"', '[{"a": "{\\"secret\\": \\"[masked]\\"'),
        ("Cookie: id=1; other=2", "Cookie: [masked]"),
        ("mysql --password swordfish", "mysql --password [masked]"),
        ("\n".join(KEY[:2]), f"{KEY[0]}\n[masked]"),
        ("\n".join(KEY[2:]), f"[masked]\n[masked]\n{KEY[-1]}"),
        ('{"max_tokens": 100, "token": null}', None),
        ("token = next_token\ndef f(password: str): secret=get()", None),
        ("PASSWORD=$FROM_ENV risk-assessment-for-the-2026-season http://a.example:8080/x@y", None),
    ],
)
def test_what_is_masked_and_what_stays(text, masked):
    assert Masker().text(text) == (masked or text)


@pytest.mark.parametrize(
    "text",
    [
        *[
            'os.environ["API_KEY"] = "S"',
            'api_key: str = "S"',
            'password = """S"""',
            "SECRET_KEY_BASE=S",
            "DB_PASSWORD_PROD=S",
        ],
        *[
            "{'api_key': b'S'}",
            "STRIPE_KEY=S",
            "Server=a;Pwd=S;Db=b",
            "client-key-data: S",
            "password = S",
            "password=ab;S",
        ],
        *[
            "password: correct horse S",
            "password:\n  S",
            "<password>S</password>",
            "**Password:** S",
            "curl -u admin:S x",
        ],
        *[
            "https://SS@a.example/",
            "postgres://u:ab/S@h",
            "[{'password': '$S'}]",
            "[{'credentials': {'v': 'S'}}]",
        ],
        'Result:\n{"password":["S"]}',
        '{"secrets": ["S"], "auth": "S", "pass": "S"}',
        '[{"name": "DB_PASSWORD", "value": "S"}]',
        '{"name":"DB_PASSWORD","value":"S"}',
        *["API key: S", "ENV API_TOKEN S", "CREATE USER a PASSWORD 'S';", "set aws_secret_access_key SS"],
        'define("DB_PASSWORD", "S");',
        "\x1b[31m\x1b[KPASSWORD\x1b[m\x1b[K=S",
        "- name: DB_PASSWORD\n  value: S",
        '[["Authorization", "Basic S"], ["--password", "S"]]',
        'user,password\nann,S\n"b,c","S"',
        "| user | token |\n|---|---|\n| ann | S |",
        '\x1b[34m"password"\x1b[0m: \x1b[32m"S"\x1b[0m',
    ],
)
def test_a_value_under_a_telling_name_is_masked(text):
    masked = Masker().call(call("t", text=re.sub(r"\bS(S?)\b", r"swordfishes\1\1\1\1\1\1", text))).text
    assert "swordfish" not in masked and "[masked]" in masked


def test_a_key_split_over_json_strings_and_a_pattern_across_them():
    assert json.loads(Masker().text(json.dumps({"lines": KEY})))["lines"] == [
        KEY[0],
        *["[masked]"] * 3,
        KEY[-1],
    ]
    masker = Masker([re.compile(r'"employee": "\w+"')])
    assert masker.text('{"employee": "E1", "shop": "E2"}') == '{"employee": "[masked]", "shop": "E2"}'


def test_a_filter_does_not_hide_what_shows_a_value_to_be_secret(tmp_path):
    records = [
        started("a", "first"),
        answered("a", "DB_PASSWORD=hunter2pass"),
        started("b", "second", {"login": "hunter2pass"}),
    ]
    text, said = exported(write_log(tmp_path / "s.jsonl", *records), "run.md", "--tool", "second")
    assert "hunter2pass" not in text and "1 likely secret masked" in said


PIECES = st.sampled_from([*SECRETS[:4], *KEY, "password=", '"token": ', "Bearer ", *"\"'\\\n :{}a1"])
TEXTS = st.lists(PIECES, max_size=12).map("".join)


@given(
    st.recursive(
        TEXTS | st.integers(),
        lambda v: st.lists(v) | st.dictionaries(st.sampled_from(["a", "secret"]), v),
        max_leaves=6,
    ),
    TEXTS,
)
def test_json_and_line_counts_stay_valid(value, text):
    source = json.dumps([value], indent=1)
    masked = Masker([re.compile(r'["\\]a|1\d')]).text(source)
    assert len(json.loads(masked)) == 1 and masked.count("\n") == source.count("\n")
    assert Masker().text(text).count("\n") == text.count("\n") and GITHUB not in Masker().text(text)


@given(
    st.lists(
        st.sampled_from(
            [
                "```",
                "````",
                "~~~",
                "\n",
                "\r",
                "</details>",
                "<b>",
                "| ",
                "![i](http://a/b)",
                "## a\n\n- ",
                "x",
            ]
        )
    ).map("".join)
)
def test_content_cannot_break_out_of_the_markdown(tmp_path, text):
    records = [prompted(text or "x"), started("a", arguments={"a": text}), answered("a", text)]
    records += [
        started("b"),
        answered("b", json.dumps([{text: text}])),
        started("c"),
        answered("c", json.dumps({text: [text]})),
    ]
    with Log.open(Location(write_log(tmp_path / "s.jsonl", *records))) as log:
        Export(log.read_whole(), Selection(), None).write(tmp_path / "run.md", lambda steps: None)
    page = MarkdownIt("commonmark").enable("table").render((tmp_path / "run.md").read_text("utf-8"))
    assert (
        page.count("<details>") == page.count("</details>") >= 3
        and page.count("<b>") == 3
        and "<img" not in page
    )
    assert page.endswith("<p>Secrets are not masked.</p>\n")


def test_every_card_has_its_markdown():
    text = "".join(markdown.row_markdown(present(each), 200) for each in read_log(fixture("builtin"))[0])
    for part in (
        "```py\n15  def net(",
        "+ VAT = 0.19",
        "- [x] Find the fault",
        "Image, not included",
        "Continue with offset=20",
    ):
        assert part in text
    table = markdown.row_markdown(present(call("mcp__a__b", text='[{"a": 1.10, "b": "x|y"}]')), 200)
    assert "| a | b |\n| --: | --- |\n| 1.10 | x\\|y |" in table


def test_a_key_that_only_meta_holds_is_masked_across_its_lines():
    masked = Masker().call(call("read", text="cut", meta={"lines": [{"text": line} for line in KEY]}))
    assert [line["text"] for line in masked.result.meta["lines"]] == [KEY[0], *["[masked]"] * 3, KEY[-1]]


def test_filters_apply(leaky):
    text, said = exported(leaky, "run.html", "--tool", "bash")
    assert "curl" in text and "k.pem" not in text and "Wrote 1 call to" in said


def test_a_failed_export_leaves_the_old_file(leaky):
    (target := leaky.with_name("run.html")).write_text("old")
    with Log.open(Location(leaky)) as log, pytest.raises(ZeroDivisionError):
        Export(log.read_whole(), Selection(), None).write(target, lambda steps: 1 / 0)
    assert "must end in .html or .md" in toolview("export", leaky, "-o", leaky, status=2).err
    assert "cannot write" in toolview("export", leaky, "-o", leaky.with_name("no") / "a.md", status=2).err
    assert (target.read_text(), len(list(target.parent.iterdir()))) == ("old", 2)


def test_long_work_shows_progress(tmp_path):
    log = write_log(tmp_path / "s.jsonl", *(started(f"c{n}") for n in range(600)))
    assert exported(log, "run.md")[1].startswith("Exporting")
