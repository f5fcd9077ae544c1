import base64
import json
import random

import pytest

from tests.kit.fake_secrets import KEY
from toolview.masking import Masker

LINES = [base64.b64encode(random.Random(seed).randbytes(48)).decode() for seed in range(6)]
OLD, NEW, UNRELATED = LINES[1], LINES[4], LINES[5]


@pytest.fixture
def masker():
    masker = Masker()
    masker.text("\n".join([KEY[0], *LINES[:4], KEY[-1]]))
    return masker


@pytest.mark.parametrize("edited", [OLD[:-2] + "99", NEW], ids=["in part", "whole"])
def test_an_edited_line_in_a_hunk_is_masked(masker, edited):
    hunk = [f" {LINES[0]}", f"-{OLD}", f"+{edited}", f" {LINES[2]}"]
    masked = [" [masked]", "-[masked]", "+[masked]", " [masked]"]
    assert masker.text("\n".join(hunk)) == "\n".join(masked)
    assert masker.text(json.dumps({"lines": hunk})) == json.dumps({"lines": masked})


def test_a_part_of_a_line_and_its_replacement_are_masked(masker):
    edit = json.dumps({"old_string": OLD[5:40], "new_string": NEW[5:40]})
    assert json.loads(masker.text(edit)) == {"old_string": "[masked]", "new_string": "[masked]"}


def test_other_base64_stays(masker):
    rest = f"\n{KEY[-1].replace('RSA PRIVATE', 'OTHER')}\n-----BEGIN CERTIFICATE-----\n{UNRELATED}"
    assert masker.text(OLD + rest) == "[masked]" + rest
