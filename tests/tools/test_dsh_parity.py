"""The same calls through the real dsh's built-in tools and through toolview's."""

import os
import re

import pytest

from tests.kit.harness import sdk
from tests.kit.logs import read_log
from toolview import tools
from toolview.formats import search_output

pytestmark = pytest.mark.slow
FILES = {
    "src/a.py": "import os\n\nprint('needle')\n",
    "src/b.ts": "// needle 龙井\r\nlet x\r\n",
    "tea.md": "\ufeff# 茶\n\nneedle without a newline",
    "empty.txt": "",
    "wide.txt": "short\nwide " + "茶" * 3000 + "\nend\n",
    "many.csv": "".join(f"{n},row\n" for n in range(2500)),
    "heavy.log": ("heavy " + "é" * 150 + "\n") * 400,
    ".hidden/c.py": "needle\n",
    **{f"catalog/{n:03}.json": "{}" for n in range(120)},
}
CALLS = [
    *(("read", {"file_path": name}) for name in list(FILES)[:7]),
    ("read", {"file_path": "many.csv", "offset": 100, "limit": 5}),
    ("read", {"file_path": "wide.txt", "offset": 2}),
    ("grep", {"pattern": "needle"}),
    ("grep", {"pattern": "needle", "path": "src", "include": "*.ts"}),
    ("grep", {"pattern": "nowhere"}),
    ("grep", {"pattern": "^wide"}),
    ("grep", {"pattern": "row", "path": "many.csv"}),
    ("glob", {"pattern": "**/*.py"}),
    ("glob", {"pattern": "src/*"}),
    ("glob", {"pattern": "*.json", "path": "catalog"}),
    ("glob", {"pattern": "*.rs"}),
]
TIGHT_ROWS = [
    {"id": "tool-fs", "config": {"readMaxBytes": 100, "readMaxLineLength": 120}},
    {
        "id": "tool-fs-search",
        "config": {
            "sampleOverCapGlobResults": False,
            "searchMetaMaxBytes": 1000,
            "grepMaxMatches": 9,
            "grepMaxLineBytes": 40,
        },
    },
]
TIGHT = tools.Caps(
    read_max_bytes=100,
    read_max_line_length=120,
    search_meta_max_bytes=1000,
    grep_max_matches=9,
    grep_max_line_bytes=40,
)


def comparable(text, meta):
    """Files sorted, and the notice of where the rest is masked."""
    text = re.sub(r"(Full \w+ result stored at|The complete result could not be saved).*", "…", text)
    if meta.get("files"):
        heading, *groups = text.split("\n\n")
        return [heading, *sorted(groups)], meta | {
            "files": sorted(meta["files"], key=lambda file: file["path"])
        }
    return text, meta


@pytest.mark.parametrize(
    ("rows", "caps"), [([], tools.Caps()), (TIGHT_ROWS, TIGHT)], ids=["default", "tight"]
)
def test_text_and_meta_equal_dshs(tmp_path, rows, caps):
    root = tmp_path / "workspace"
    for age, (name, text) in enumerate(FILES.items()):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode())
        os.utime(root / name, (1000 - age, 1000 - age))
    with sdk(tmp_path, root, {"Go.": [CALLS]}, rows) as harness:
        harness.run("Go.")
    calls, _ = read_log(tmp_path / "dsh")
    for (name, arguments), theirs in zip(CALLS, calls, strict=True):
        ours = getattr(tools, name)(**arguments, root=root, caps=caps)
        assert comparable(ours.text, ours.meta) == comparable(theirs.text, theirs.result.meta), arguments
    metas = [call.result.meta for call in calls]
    assert any(meta.get("lines") == [] and meta["totalLines"] for meta in metas) == bool(rows)
    assert (len(metas[-2]["paths"]) < search_output.paths_from_text(calls[-2].text).shown) == bool(rows)
