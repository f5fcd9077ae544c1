"""Cards for opencode's own tools, from their metadata and their text."""

import re

from msgspec import structs

from toolview.agents.opencode.read_output import from_text
from toolview.agents.opencode.truncation import find_cut
from toolview.agents.shared_views import (
    argument,
    document,
    facts_of,
    new_file,
    patch_view,
    patched_paths,
    path_argument,
    replacement,
    report_of,
    todo_claim,
)
from toolview.cards import (
    Card,
    CodeBlock,
    Cut,
    FileMatches,
    GenericCard,
    JsonCard,
    Line,
    Match,
    ReadCard,
    SearchCard,
    TableCard,
    TerminalCard,
    TextBlock,
)
from toolview.cards.registry import Claim
from toolview.core.model import Call, Text
from toolview.core.text import split_lines
from toolview.formats import read_output, unified_diff
from toolview.formats.languages import language_of
from toolview.logs.records import integer

_HIT = re.compile(r"  Line ([1-9]\d{0,11}): ?(.*)")
# "(Results are truncated. …)" or "(Some paths were inaccessible and skipped)"
_CAPPED, _SKIPPED = "(Results", "(Some paths"
_ALL_MATCHES = re.compile(r"Found (\d{1,12}) matches \(showing first")
_REPORT_WRAPPINGS = [
    re.compile(r"<subagent [^\n]*>\n(.*)\n</subagent>", re.DOTALL),
    re.compile(r"(?>.*?<task_result>\n)(.*)\n</task_result>", re.DOTALL),
    re.compile(r"(.*)\n\n<task_metadata>", re.DOTALL),
]
_SKILL = re.compile(r"<skill_content [^\n]*>\n(.*)\n</skill_content>", re.DOTALL)
_SKILL_FILE = re.compile(r"^<file>(.*)</file>$|^</?skill_files>$", re.MULTILINE)
_SHELL_REMARK = re.compile(r"\n\n<(bash|shell)_metadata>\n(.{0,2000})\n</\1_metadata>\Z", re.DOTALL)


def read_view(call: Call) -> Card | None:
    shown = facts_of(call).get("display")
    if shown is None:
        return from_text(call.text or "", _path_of(call))
    if "entries" in shown:
        return _found(
            SearchCard(
                shape="paths",
                paths=shown["entries"],
                truncated=shown["truncated"],
                total=shown["totalEntries"],
            )
        )
    numbers = range(shown["lineStart"], shown["lineEnd"] + 1)
    lines = [Line(number, text) for number, text in zip(numbers, shown["text"].split("\n"), strict=False)]
    # A read that stopped at its byte limit has counted only that far.
    total = None if "(Output capped" in (call.text or "")[-300:] else shown["totalLines"]
    return read_output.with_continuation(
        ReadCard(shown["path"], numbers.start, lines, total, language_of(shown["path"]))
    )


def _path_of(call: Call) -> str:
    return call.string_argument("filePath") or str(call.args["path"])


def _listed(call: Call) -> list[str]:
    return [
        line for line in split_lines(call.text or "") if line and not line.startswith((_CAPPED, _SKIPPED))
    ]


def grep_view(call: Call) -> Card | None:
    files: list[FileMatches] = []
    for line in _listed(call)[1:]:
        if hit := _HIT.fullmatch(line):
            files[-1].matches.append(Match(line_number=int(hit[1]), line=hit[2]))
        elif line.endswith(":"):
            files.append(FileMatches(line[:-1], []))
        else:
            return None
    stated = _ALL_MATCHES.match(call.text or "")
    total = int(stated[1]) if stated else None
    return _searched(call, SearchCard(shape="matches", files=files, truncated=False, total=total))


def glob_view(call: Call) -> Card | None:
    number = facts_of(call)["count"]
    paths = _listed(call) if number else []
    card = SearchCard(shape="paths", paths=paths, truncated=False)
    return _searched(call, card) if len(paths) == number else None


def _searched(call: Call, card: SearchCard) -> SearchCard:
    """Add the pattern, and what the tool says beside its hits."""
    lines = split_lines(call.text or "")
    is_capped = facts_of(call).get("truncated") is True or any(line.startswith(_CAPPED) for line in lines)
    skipped = [line for line in lines if line.startswith(_SKIPPED)]
    fields = {"note": skipped[0]} if skipped else {}
    return _found(structs.replace(card, truncated=is_capped, title=call.args["pattern"], fields=fields))


def _found(card: SearchCard) -> SearchCard:
    return card.with_cut(Cut("tool", card.shown, card.total, unit=card.shape)) if card.truncated else card


def edit_view(call: Call) -> Card | None:
    path, facts = _path_of(call), facts_of(call)
    diff = facts.get("diff") or "".join(file.get("patch", "") for file in facts.get("files", ()))
    recorded = unified_diff.from_text(diff, path)
    return recorded or replacement(path, call.args["oldString"], call.args["newString"])


def write_view(call: Call) -> Card | None:
    """Draw a new file as a diff. What an old one held is not recorded, so its new text stands alone."""
    path, content = _path_of(call), call.args["content"]
    if facts_of(call).get("exists") is False or (call.text or "").startswith("Created file successfully"):
        return new_file(path, content)
    return GenericCard([TextBlock(call.text or ""), CodeBlock(content, language_of(path), path)])


def bash_view(call: Call) -> Card | None:
    facts = facts_of(call)
    if "exit" not in facts and "status" not in facts:
        return None
    assert call.result is not None
    # opencode 2 says in a block of its own how the command ended.
    output, *remarks = [item.text for item in call.result.content if isinstance(item, Text)] or [""]
    remarks = [remark for remark in remarks if remark != f"Exited with code {facts.get('exit')}"]
    if remark := _SHELL_REMARK.search(output):
        output, remarks = output[: remark.start()], [remark[2]]
    shortened = find_cut(output)
    output = shortened.text if shortened else output
    card = TerminalCard(
        call.args["command"],
        "" if output == "(no output)" else output,
        integer(facts.get("exit")),
        note="\n".join(remarks) or None,
        title=call.string_argument("description"),
    )
    if shortened:
        return card.with_cut(shortened.cut)
    is_restored = call.result.restored_from is not None
    return card.with_cut(Cut("agent")) if facts.get("truncated") is True and not is_restored else card


def task_view(call: Call) -> Card | None:
    text = report_of(call) or call.text or ""
    for wrapping in _REPORT_WRAPPINGS:
        if report := wrapping.match(text):
            return document(call, report[1])
    return document(call, text)


def skill_view(call: Call) -> Card | None:
    skill = _SKILL.fullmatch(call.text or "")
    return document(call, _SKILL_FILE.sub(r"\1", skill[1]) if skill else call.text or "")


def question_view(call: Call) -> Card:
    """Draw each question with its options, and with what the user answered."""
    pairs = zip(call.args["questions"], facts_of(call)["answers"], strict=True)
    rows = [{"answer": ", ".join(chosen)} | asked for asked, chosen in pairs]
    return JsonCard(rows[0]) if len(rows) == 1 else TableCard.of(rows, noun="answers")


_FILE_PATH = path_argument("filePath", "path")

VIEWS = {
    "read": Claim(read_view, "read", _FILE_PATH),
    "grep": Claim(grep_view, "search"),
    "glob": Claim(glob_view, "search"),
    "list": Claim(None, "search", path_argument("path")),
    "edit": Claim(edit_view, "edit", _FILE_PATH),
    "write": Claim(write_view, "edit", _FILE_PATH),
    **dict.fromkeys(("apply_patch", "patch"), Claim(patch_view, "edit", patched_paths(patch_view))),
    **dict.fromkeys(("bash", "shell"), Claim(bash_view, "execute", argument("command"), errors=True)),
    "todowrite": todo_claim(lambda call: call.args["todos"]),
    "todoread": todo_claim(lambda call: facts_of(call)["todos"]),
    **dict.fromkeys(("task", "subagent"), Claim(task_view, title=argument("description"))),
    "question": Claim(question_view),
    "skill": Claim(skill_view),
    "webfetch": Claim(None, "fetch", argument("url")),
    **dict.fromkeys(("websearch", "codesearch"), Claim(None, "search", argument("query"))),
}
