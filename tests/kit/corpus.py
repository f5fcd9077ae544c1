"""The recorded results in tests/corpus, and what each must become."""

from msgspec import structs

from tests.kit.logs import ROOT
from tests.kit.results import in_terminal
from toolview import present
from toolview.core import exact_json
from toolview.logs.mcp_content import parameters_in
from toolview.sessions.mcp_calls import mcp_call

CORPUS = ROOT / "tests" / "corpus"
SERVERS = sorted(file.parent.name for file in CORPUS.glob("*/calls.json"))


def calls_of(server):
    recorded = exact_json.loads((CORPUS / server / "calls.json").read_text("utf-8"))
    schemas = {tool["name"]: tool["inputSchema"] for tool in recorded["tools"]}
    for each in recorded["calls"]:
        call = mcp_call(each["tool"], exact_json.dumps(each["arguments"]), each["result"], server)
        yield structs.replace(call, parameters=parameters_in(schemas[each["tool"]]))


def snapshot_file(server):
    return CORPUS / server / "cards.txt"


def snapshot(server):
    """Each call's row and the first screen of its card, as `show --expand` has them."""
    sections = []
    for number, call in enumerate(calls_of(server), 1):
        row = present(call)
        state = "looks failed" if row.looks_failed else call.state
        head = f"{number}. {call.tool} [{row.card.tag}, {state}] {row.result_summary()}"
        card = in_terminal(row, width=110, limit=20).split("\n")[1:]
        sections.append("\n".join(line.rstrip() for line in [head, *card]))
    return "\n".join(sections)
