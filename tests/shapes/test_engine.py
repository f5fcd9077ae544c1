"""Shapes compete by their evidence, and the engine checks the winners."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.kit import corpus
from tests.kit.families import TOOLS, damaged, results
from tests.kit.logs import answered, call, started, toolview, write_log
from tests.kit.results import kind, row
from toolview import present
from toolview.cards import CardBlock, JsonCard, TableCard
from toolview.sessions.present import present_explained
from toolview.shapes.engine import Engine
from toolview.shapes.evidence import HINTED, PARSED, STATED, WORDED
from toolview.shapes.input.request import ToolRequest
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers import all_shapes
from toolview.shapes.readers.all_shapes import SHAPES
from toolview.shapes.shape import Reading, TextShape, ValueShape, matches_of
from toolview.shapes.word_check import lost_words

EXAMPLES = [(shape, example, True) for shape in SHAPES for example in shape.takes]
EXAMPLES += [(shape, example, False) for shape in SHAPES for example in shape.leaves]


def call_of(example):
    text = example.result if isinstance(example.result, str) else json.dumps(example.result)
    return call(f"mcp__shop__{example.tool}", example.arguments, text)


def test_every_shape_has_both_kinds_of_example():
    assert [shape.name for shape in SHAPES if not (shape.takes and shape.leaves)] == []


@pytest.mark.parametrize(
    ("shape", "example", "is_taken"), EXAMPLES, ids=lambda each: getattr(each, "name", "")
)
def test_a_shape_takes_and_leaves_its_examples_among_all_others(shape, example, is_taken):
    _, notes = present_explained(call_of(example))
    assert any(note.startswith(f"The shape {shape.name} gave") for note in notes) == is_taken, notes


KNOWN_CALLS = [call_of(example) for _, example, _ in EXAMPLES]
KNOWN_CALLS += [each for server in corpus.SERVERS for each in corpus.calls_of(server)]
RANDOM_CALLS = st.builds(
    lambda tool, text: call(f"mcp__a__{tool}", TOOLS[tool], text),
    st.sampled_from(list(TOOLS)),
    results() | damaged(results()),
)


def cards_with(shapes, calls):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(all_shapes, "SHAPES", shapes)
        return [present(each).card for each in calls]


def test_reversing_the_shapes_changes_no_known_card():
    assert cards_with(SHAPES[::-1], KNOWN_CALLS) == cards_with(SHAPES, KNOWN_CALLS)


@given(st.permutations(SHAPES), RANDOM_CALLS, st.sampled_from(KNOWN_CALLS))
def test_shuffling_the_shapes_changes_no_card(shuffled, random_call, known_call):
    assert cards_with(shuffled, [random_call, known_call]) == cards_with(SHAPES, [random_call, known_call])


def toy(name, pattern, evidence, card=None, **options):
    """A shape whose card has its name and its text."""

    def read(sample):
        if re.fullmatch(pattern, sample.text):
            return Reading(card or JsonCard([name, sample.text]), evidence, **options)
        return None

    return TextShape(name=name, find=matches_of(pattern), read=read)


def read_by(shapes, text):
    engine = Engine(shapes)
    blocks = engine.read_text(Sample(ToolRequest(call("t")), engine, text))
    return [block.card.value if isinstance(block, CardBlock) else block.text for block in blocks]


@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [(STATED, PARSED | HINTED), (PARSED, HINTED | WORDED), (HINTED, WORDED), (PARSED | WORDED, PARSED)],
)
def test_the_stronger_evidence_wins(stronger, weaker):
    assert read_by([toy("a", "tea", weaker), toy("b", "tea", stronger)], "tea") == [["b", "tea"]]


def test_two_different_readings_of_equal_strength_leave_the_text():
    assert read_by([toy("a", "tea", PARSED), toy("b", "tea", PARSED), toy("c", "tea", WORDED)], "tea") == [
        "tea"
    ]
    same = JsonCard(["tea"])
    assert read_by([toy("a", "tea", PARSED, same), toy("b", "tea", PARSED, same)], "tea") == [["tea"]]


def test_of_segments_that_cross_only_a_stronger_one_stays():
    text = "green tea pot"
    assert read_by([toy("a", "green tea", PARSED), toy("b", "tea pot", WORDED)], text) == [
        ["a", "green tea"],
        " pot",
    ]
    assert read_by([toy("a", "green tea", PARSED), toy("b", "tea pot", PARSED)], text) == [text]


def test_what_lies_inside_a_reading_is_its_content():
    assert read_by([toy("a", "green tea", WORDED), toy("b", "tea", PARSED)], "a green tea")[1:] == [
        ["a", "green tea"]
    ]
    assert read_by([toy("a", "tea", HINTED, is_verbatim=True), toy("b", "tea", PARSED)], "tea") == [
        ["a", "tea"]
    ]


def test_a_card_that_loses_a_word_gives_way():
    lossy = toy("a", "green tea", PARSED, JsonCard(["green"]))
    assert read_by([lossy], "green tea") == ["green tea"]
    assert read_by([lossy, toy("b", "green tea", WORDED)], "green tea") == [["b", "green tea"]]
    assert read_by([toy("a", "green tea", PARSED, JsonCard(["green"]), syntax=["tea"])], "green tea") == [
        ["green"]
    ]


def test_a_card_that_loses_a_value_gives_way():
    first_only = ValueShape(name="a", read=lambda given: Reading(TableCard.of(given.value[:1]), STATED))
    engine, records = Engine([first_only, *SHAPES]), [{"tea": "Sencha"}, {"tea": "Assam"}]
    assert engine.read_value(Sample(ToolRequest(call("t")), engine, ""), records) == TableCard.of(records)


@pytest.mark.parametrize(
    ("source", "held", "lost"),
    [
        ("龙井│茶", ["龙井"], {"茶"}),
        ("a\nb\\nc", ["a", "b", "nc"], set()),
        ({"tea": 4, "tins": 9}, [4], {"9"}),
    ],
)
def test_words_are_counted_in_any_script_and_across_escapes(source, held, lost):
    assert lost_words(source, JsonCard(held)) == lost


def test_a_segment_that_ends_inside_its_format_stays_text():
    assert read_by([toy("a", "fills:", PARSED)], "fills:\n  - green") == ["fills:\n  - green"]
    styles = (
        'NAME: "Shop"\nELEMENTS:\nEL-1:\n  type: FRAME\n  fills:\n    - green\n\nNODES:\n[FRAME] "Grid" #1:2'
    )
    assert kind(styles) == "text"


def test_a_place_in_a_file_is_no_match_with_a_number_for_its_text():
    found = row("src/a.ts:8:17\nsrc/b.ts:1:10", "mcp__lsp__find_references")
    assert found.card.to_records()[0] == {"location": "src/a.ts:8:17"}
    [file] = row("a.py:3:5:    brew()", "mcp__a__grep", {"pattern": "brew"}).card.files
    assert (file.matches[0].line, file.matches[0].fields) == ("    brew()", {"column": 5})


def test_show_explains_the_competition_and_the_claims(tmp_path):
    hits = json.dumps({"results": [{"file": "a.py", "line": 3, "text": "brew()"}], "next_cursor": "x"})
    asked = started("a", "mcp__shop__search_code", {"query": "brew", "cursor": ""})
    log = write_log(tmp_path / "s.jsonl", asked, answered("a", hits))
    notes = toolview("show", log, "--call", 1, "--explain").err
    assert "The shape match_records gave a search card. Its evidence: parsed and hinted and worded." in notes
    assert "The shape records (parsed) lost to match_records: its evidence is weaker." in notes
    assert '"Partial" rests on the field next_cursor.' in notes
    assert '"Continue with" rests on next_cursor, and on the tool having the argument cursor.' in notes
    assert "name one with --call" in toolview("show", log, "--explain", status=2).err
