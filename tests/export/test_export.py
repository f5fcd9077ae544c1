import base64
import gzip
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.kit.fake_secrets import AWS, GITHUB, JWT, KEY, KEY_LINES, OPENAI
from tests.kit.logs import (
    HEADER,
    answered,
    fixture,
    prompted,
    said,
    started,
    toolview,
    toolview_process,
    write_log,
)
from toolview import open as open_session
from toolview.export.session_export import Export
from toolview.logs.location import Location
from toolview.sessions.log import Log
from toolview.sessions.search.filters import Selection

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


def exported(log, name, *options, run=toolview):
    """All that is in the file, unpacked, and what the command said."""
    said = run("export", log, "-o", path := log.with_name(name), *options).err
    text = path.read_text("utf-8")
    packed = re.findall(r'type="application/gzip" id="[\w-]+">(.*?)<', text)
    unpacked = "".join(gzip.decompress(base64.b64decode(chunk)).decode() for chunk in packed)
    return text + unpacked + re.sub(r"<[^<>]*>|\\(?=\W|_)", "", text + unpacked), said


@pytest.mark.parametrize("name", ["run.html", "run.md"])
def test_no_copy_of_a_secret_escapes(leaky, name):
    text, said = exported(leaky, name, "--redact", r"ORDER-\d+")
    assert [secret for secret in SECRETS if secret[:10] in text] == []
    assert COMMIT in text and UUID in text and "lines 1–5 of 5" in text and "1 row" in text
    assert f"{len(SECRETS)} likely secrets masked.\n" in said and "private key: 3 in calls 1, 3\n" in said
    assert [secret for secret in SECRETS if secret[:10] in said] == []
    text, said = exported(leaky, name, "--no-redact")
    assert all(secret in text for secret in SECRETS) and "not masked" in said


def test_a_filter_does_not_hide_what_shows_a_value_to_be_secret(tmp_path):
    records = [
        started("a", "first"),
        answered("a", "DB_PASSWORD=hunter2pass"),
        started("b", "second", {"login": "hunter2pass"}),
    ]
    text, said = exported(write_log(tmp_path / "s.jsonl", *records), "run.md", "--tool", "second")
    assert "hunter2pass" not in text and "1 likely secret masked" in said


def test_images_are_spoken_of_only_where_there_are_some(tmp_path):
    for name, options, has_images in [
        ("a.html", [], True),
        ("b.html", ["--failed"], False),
        ("c.md", [], False),
    ]:
        said = toolview("export", fixture("builtin"), "-o", tmp_path / name, *options).err
        assert ("Images are not masked." in said) == has_images


def test_the_home_of_the_session_and_of_the_user_are_a_tilde(tmp_path, scratch_homes):
    records = (
        started("a", "read", {"file_path": "/home/ann/shop/a.py"}),
        answered("a", f"in {scratch_homes}/notes"),
    )
    log = write_log(tmp_path / "s.jsonl", *records, header=HEADER | {"cwd": "/home/ann/shop"})
    for name in ("run.html", "run.md"):
        text, _ = exported(log, name)
        assert ("/home/ann" in text, str(scratch_homes) in text) == (False, False)
        assert "~/shop/a.py" in text and "in ~/notes" in text


def test_a_long_export_is_the_same_on_one_core_and_on_all(tmp_path):
    texts = ["I saw hunter2pass", *(f'[{{"tin": {n}}}]' for n in range(600)), "PASSWORD=hunter2pass"]
    events = [event for n, text in enumerate(texts) for event in (started(str(n)), answered(str(n), text))]
    log = write_log(tmp_path / "s.jsonl", *events)
    for suffix in ("html", "md"):
        text, said = exported(log, f"all.{suffix}", run=toolview_process)
        assert "hunter2pass" not in text
        assert "assignment: 1 in call 602\n  copy of a masked value: 1 in call 1\n" in said
        with open_session(log) as session:
            session.export(tmp_path / f"one.{suffix}")
        assert (tmp_path / f"one.{suffix}").read_bytes() == (tmp_path / f"all.{suffix}").read_bytes()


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
    assert exported(log, "run.md", run=toolview_process)[1].startswith("Exporting")
