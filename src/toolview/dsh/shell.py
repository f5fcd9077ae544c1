"""Starting dsh's Web shell from the runtime wheel."""

import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from toolview.core.errors import ToolviewError
from toolview.core.extras import install_command
from toolview.dsh import installer, plugin_package

RUNTIME = "deepseek-harness-runtime-bin"
_NEEDS_REPAIR = ("0.2.1rc2",)
_REPAIR = Path(__file__).with_name("repair.patch.yml")
_URL = re.compile(r"dsh web: (http\S+)")

Rows = list[dict[str, object]]


def runtime_command() -> list[str]:
    try:
        from deepseek_harness_runtime import resolve_bundled_launch_args

        return list(resolve_bundled_launch_args())
    except ImportError:
        raise ToolviewError(f"dsh is not installed here: run {install_command('dsh')}") from None


def web_command(patches: Sequence[Path], arguments: Sequence[str]) -> list[str]:
    command = runtime_command()
    repairs = [_REPAIR] if version(RUNTIME) in _NEEDS_REPAIR else []
    options = [word for patch in [*repairs, *patches] for word in ("--patch", str(patch))]
    return [*command, "--profile", "web", *options, *arguments]


def write_patch(path: Path, rows: Rows) -> Path:
    path.write_text(json.dumps(rows, ensure_ascii=False, indent=1), "utf-8")
    return path


def plugin_rows(scratch: Path, home: Path) -> Rows:
    """Give the rows that mount this toolview for one run, in the place of any that the home has installed."""
    entry = plugin_package.write_package(
        scratch / "toolview", plugin_package.plugin_files(browser_only=False)
    )
    if not installer.is_mounted(home):
        return [plugin_package.mount_row(str(entry), sys.executable)]
    return [
        {"id": plugin_package.ROW_ID, "disabled": True},
        plugin_package.mount_row(str(entry), sys.executable, "toolview-run"),
    ]


@contextmanager
def running(
    command: Sequence[str], env: Mapping[str, str], cwd: Path | None = None
) -> Iterator["subprocess.Popen[str]"]:
    """Run dsh, with its output to read. It is ended when the block is."""
    with subprocess.Popen(
        command,
        env=env,
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()


def wait_for_url(process: "subprocess.Popen[str]", on_line: Callable[[str], object]) -> str:
    last = ""
    for line in process.stdout or ():
        if found := _URL.search(line):
            return found[1]
        on_line(line)
        last = line.strip() or last
    raise ToolviewError(f"dsh ended before it served its page: {last or 'it printed nothing'}")
