"""Recordings of the real agents, against the truth that was noted as they were made."""

import json
import shutil

import pytest

from tests.kit.logs import SHARED, json_lines, logs_in, needs_shared, toolview
from toolview import open as open_session
from toolview.sessions.log import Log
from toolview.sessions.present import present

pytestmark = needs_shared

RECORDED = SHARED / "recorded"
RUNS = sorted(str(file.parent.relative_to(RECORDED)) for file in RECORDED.glob("*/*/expected.json"))
FAULTS = SHARED / "faults"
CASES = json.loads((FAULTS / "cases.json").read_text("utf-8")) if FAULTS.exists() else []

# Where a log gives something other than the truth's entry: (agent, call, field), what it gives, and why.
EXCEPTIONS = {
    ("claude-code", "toolu_A11", "card"): ("table", "the whole result is read from tool-results"),
    ("claude-code", "toolu_B14", "card"): ("table", "the whole result is read from tool-results"),
    ("claude-code", "toolu_B12", "tool"): ("get_price", "the log has only the wire name"),
    ("gemini-cli", "mcp_lab_wipe__call_A14", "server"): (None, "a tool that is not found has no server"),
    ("gemini-cli", "mcp_lab_wipe__call_A14", "tool"): ("mcp_lab_wipe", "and so its name cannot be split"),
    ("opencode", "call_C01", "state"): ("running", "an interruption leaves no record"),
}
FIELDS = ("server", "tool", "state", "parent", "card")


@pytest.fixture
def run(request, tmp_path):
    """A copy, so that no database is opened where it lies."""
    return shutil.copytree(RECORDED / request.param, tmp_path / request.param, copy_function=shutil.copyfile)


def calls_in(home):
    """Each session's own calls by id. A subagent's stand under the call that started it."""
    found, starters = {}, {}
    for listed in sorted(logs_in(home), key=lambda listed: listed.info.parent is not None):
        with Log.open(listed.location) as log:
            for ref in log.read_whole().index.calls():
                starters[ref.child_session] = ref.id
                if not ref.inherited:
                    row = present(log.load_call(ref)).to_dict()
                    parent = row["parent"] or (listed.info.parent and starters[listed.info.id])
                    found[ref.id] = row | {"parent": parent, "card": row["card"] and row["card"]["card"]}
    return found


def as_logged(agent, truth):
    wanted = {field: truth[field] for field in FIELDS}
    # opencode records `server_tool` as one name.
    if agent == "opencode" and truth["server"]:
        wanted |= {"server": None, "tool": f"{truth['server']}_{truth['tool']}"}
    return wanted | {key[2]: given[0] for key, given in EXCEPTIONS.items() if key[:2] == (agent, truth["id"])}


@pytest.mark.parametrize("run", RUNS, indirect=True)
def test_a_log_gives_the_truth(run):
    agent = run.parent.name.rpartition("-")[0]
    (home,) = [folder for folder in run.iterdir() if folder.is_dir()]
    # A plan that a script of Codex sets has no record, and so no id.
    truths = [truth for truth in json.loads((run / "expected.json").read_text()) if truth["id"]]
    found = {key: {field: row[field] for field in FIELDS} for key, row in calls_in(home).items()}
    assert found == {truth["id"]: as_logged(agent, truth) for truth in truths}


@pytest.mark.parametrize("run", [run for run in RUNS if not run.endswith("C")], indirect=True)
def test_a_stream_gives_the_true_state_of_each_call_that_it_has(run):
    truths = json.loads((run / "expected.json").read_text())
    rows = json_lines("show", run / "stream.jsonl", "--json")
    if "codex" in run.parent.name:
        # Its stream has ids of its own.
        states = {(truth["server"], truth["tool"], truth["state"]) for truth in truths}
        mcp_states = [(row["server"], row["tool"], row["state"]) for row in rows if row["server"]]
        assert len(mcp_states) > 10
        assert states.issuperset(mcp_states)
        return
    states = {truth["id"]: truth["state"] for truth in truths}
    # The stream of Gemini CLI has no exit codes.
    states |= {"run_shell_command__call_A21": "ok"}
    assert len(rows) > 20
    assert {row["id"]: row["state"] for row in rows}.items() <= states.items()


@pytest.mark.parametrize("run", ["opencode-1.19.5/A"], indirect=True)
def test_an_export_of_opencode_reads_as_its_database(run):
    shutil.rmtree(run / "opencode/tool-output")
    export = max(run.glob("export-*"), key=lambda file: file.stat().st_size)
    assert json_lines("show", export) == json_lines("show", run / "opencode")


def test_the_persistent_shell_and_the_working_directory_of_dsh():
    with open_session(next(RECORDED.glob("dsh*/minimal"))) as session:
        assert [row.result_summary() for row in session] == ["exit 1", "exit 0, partial", "exit 3"]
    with open_session(next(RECORDED.glob("dsh*/standard"))) as session:
        shots, _, before, _, after = session
    assert (before.summary, after.summary, after.call.cwd) == ("a.txt", "sub/a.txt", f"{before.call.cwd}/sub")
    assert [(cut.unit, bool(cut.stored_at)) for cut in shots.card.cuts] == [
        ("bytes", True),
        ("images", False),
    ]


def holds(wanted, given):
    if not isinstance(wanted, dict):
        return wanted == given
    if "contains" in wanted:
        return wanted["contains"] in given
    # A card among words counts as that card.
    inner = [block["card"] for block in given.get("blocks", ()) if block["type"] == "card"]
    if len(inner) == 1 and wanted.get("card") == inner[0]["card"]:
        given = inner[0]
    given = given | {"partial": bool(given.get("cuts"))}
    return all(holds(value, given.get(key)) for key, value in wanted.items())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_known_fault_is_mended(case):
    rows = json_lines("show", FAULTS / case["file"], "--json", *case.get("args", ()))
    assert [row for wanted, row in zip(case["want"], rows, strict=True) if not holds(wanted, row)] == []
    assert case.get("show_contains", "") in toolview("show", FAULTS / case["file"], "--full").stdout.decode()
