"""What is left out of the scan for secrets comes back whole, or masked."""

import base64
import random

import pytest
from msgspec import structs

from tests.kit.fake_secrets import GITHUB
from tests.kit.logs import call
from toolview.masking import Masker, call_texts

IMAGE = base64.b64encode(b"\x89PNG\r\n\x1a\n" + random.Random(0).randbytes(3000)).decode()


def with_meta(text, meta):
    made = call("t", text=text)
    return structs.replace(made, result=structs.replace(made.result, meta=meta))


def test_an_image_is_not_read_and_survives_beside_a_secret():
    made = with_meta("ok", [{"data": IMAGE, "note": GITHUB}])
    assert IMAGE not in "".join(call_texts.texts_of(made))
    assert Masker().call(made).result.meta == [{"data": IMAGE, "note": "[masked]"}]


def test_a_text_that_only_starts_as_an_image_is_read():
    assert Masker().call(with_meta("ok", [f"{IMAGE} {GITHUB}"])).result.meta == [f"{IMAGE} [masked]"]


@pytest.mark.parametrize("repeat", [str, lambda text: [{"type": "text", "text": text}]])
def test_a_second_copy_of_the_result_is_masked_as_the_first(repeat):
    masked = Masker().call(with_meta("password: abcd", repeat("password: abcd")))
    assert (masked.text, masked.result.meta) == ("password: [masked]", repeat("password: [masked]"))


def test_deeply_nested_data_does_not_stop_the_search_for_images():
    meta = "tea"
    for _ in range(600):
        meta = [meta]
    assert Masker().call(with_meta("ok", meta)).text == "ok"
