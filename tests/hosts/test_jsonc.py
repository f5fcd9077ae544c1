"""Settings with comments, changed in place."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toolview.hosts import jsonc

WORDS = st.text('ab/*",]}\\ 茶\n', max_size=5)
VALUES = st.recursive(
    WORDS | st.integers(0, 3) | st.none(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("abcd"), inner, max_size=4),
    max_leaves=10,
)
OBJECTS = st.dictionaries(st.sampled_from("abcd"), VALUES, max_size=4)
GAPS = ["", " ", "\n  ", "\r\n\t", ' /* NOTE, "] */ ', " // NOTE },\n"]


def written(value, draw):
    """JSON with any spacing, comments and trailing commas."""

    def gap():
        return draw(st.sampled_from(GAPS))

    if not isinstance(value, dict | list):
        return json.dumps(value)
    if isinstance(value, dict):
        parts = [
            f'{gap()}"{key}"{gap()}:{gap()}{written(member, draw)}{gap()}' for key, member in value.items()
        ]
    else:
        parts = [f"{gap()}{written(item, draw)}{gap()}" for item in value]
    inside = ",".join(parts) + ("," if parts and draw(st.booleans()) else "") + gap()
    return f"{{{inside}}}" if isinstance(value, dict) else f"[{inside}]"


@given(OBJECTS, OBJECTS, st.data())
def test_any_change_gives_its_value_and_touches_nothing_else(old, new, data):
    start, end = '\ufeff// top\n{"before": 1.10, "entry": ', ', "after": "\\u8336",}\n'
    text = jsonc.with_value(start + written(old, data.draw) + end, ["entry"], old, new)
    assert jsonc.loads(text) == {"before": 1.1, "entry": new, "after": "茶"}
    assert (text.startswith(start), text.endswith(end)) == (True, True)


@given(st.lists(WORDS, max_size=3), st.data())
def test_words_before_a_list_and_a_new_member_come_out_again_and_keep_every_comment(words, data):
    old, new = {"a": words, "c": 1}, {"a": ["wrap", "--", *words], "b": 2, "c": 1}
    text = '{"entry": ' + written(old, data.draw) + "}"
    changed = jsonc.with_value(text, ["entry"], old, new)
    assert (jsonc.loads(changed), changed.count("NOTE")) == ({"entry": new}, text.count("NOTE"))
    assert jsonc.with_value(changed, ["entry"], new, old) == text


def test_a_member_that_goes_leaves_its_comments():
    text = '{"e": {\n  "a": 1,\n  "b": { // inside\n    "c": 2 }\n}}'
    changed = jsonc.with_value(text, ["e"], {"a": 1, "b": {"c": 2}}, {"a": 1})
    assert (jsonc.loads(changed), "// inside" in changed) == ({"e": {"a": 1}}, True)


@pytest.mark.parametrize(
    "text", ["/* a\n b */ {'a': 1}", "{\n,}", '{"a": [1,\n,]}', '{"a": 1\n"b": 2}', "{}\n/* open"]
)
def test_what_a_host_refuses_is_refused_with_its_line(text):
    with pytest.raises(json.JSONDecodeError) as refusal:
        jsonc.loads(text)
    assert refusal.value.lineno == 2
