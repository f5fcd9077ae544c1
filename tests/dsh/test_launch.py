"""`toolview dsh demo` and `toolview dsh web`, from a built wheel and from a git URL, outside the checkout."""

import json
import os
import re
import shutil
import site
import subprocess
import sys
import venv
from contextlib import contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from tests.kit.browser import new_page
from tests.kit.logs import FIXTURES, ROOT, fixture
from tests.kit.shell import opened, row
from toolview.dsh import demo, installer, isolation, shell

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("launch")]


def run(*words, cwd):
    return subprocess.run([*map(str, words)], cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def installed(tmp_path, kind):
    """toolview in an environment of its own, which borrows only its dependencies."""
    source = tmp_path / "source"
    shutil.copytree(ROOT / "src", source / "src")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    pip = (sys.executable, "-m", "pip", "-q", "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path)
    if kind == "git":
        for words in (
            ["init", "-q"],
            ["add", "."],
            ["-c", "user.name=t", "-c", "user.email=t@t", "commit", "-qmt"],
        ):
            run("git", *words, cwd=source)
    run(*pip, f"git+{source.as_uri()}" if kind == "git" else source, cwd=tmp_path)
    shutil.rmtree(source)
    venv.create(environment := tmp_path / "env")
    python = environment / "bin" / "python"
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "-q",
        "install",
        "--no-deps",
        *tmp_path.glob("*.whl"),
        cwd=tmp_path,
    )
    packages = next(environment.glob("lib/*/site-packages"))
    (packages / "dependencies.pth").write_text(site.getsitepackages()[0])
    assert str(packages) in run(python, "-c", "import toolview; print(toolview.__file__)", cwd=tmp_path)
    return environment / "bin" / "toolview"


@pytest.fixture(scope="module")
def from_git(tmp_path_factory):
    return installed(tmp_path_factory.mktemp("git"), "git")


@contextmanager
def serving(words, env, cwd):
    with shell.running([*map(str, words)], env, cwd) as process:
        yield next(found[0] for line in process.stdout if (found := re.search(r"http://127\S+", line)))
        children = psutil.Process(process.pid).children()
    assert children and psutil.wait_procs(children, 20)[1] == []


def test_the_demo_from_a_wheel(browser, tmp_path):
    toolview = installed(tmp_path, "wheel")
    assert (
        json.loads(run(toolview, "show", fixture("ptc"), "--json", cwd=tmp_path).split("\n")[0])["name"]
        == "run_code"
    )
    (temporary := tmp_path / "tmp").mkdir()
    env = os.environ | {"TMPDIR": str(temporary)}
    with serving([toolview, "dsh", "demo", "--no-open"], env, tmp_path) as url, new_page(browser) as page:
        page.goto(url)
        expect(page.locator(".tv-row")).to_have_count(14)
        expect(opened(page, "mcp__sqlite__read_query").locator(".tv-card")).to_contain_text("Silver Needle")
    assert list(temporary.iterdir()) == []


@pytest.mark.parametrize("already_installed", [False, True])
def test_the_shell_for_one_run_from_a_git_url(browser, from_git, tmp_path, already_installed):
    assert "run_code" in run(from_git, "show", fixture("ptc"), cwd=tmp_path)
    home = tmp_path / "dsh"
    demo.copy_sessions(FIXTURES / "dsh", home)
    if already_installed:
        installer.install(home, browser_only=True)
    with demo.no_model() as endpoint, new_page(browser, "ptc") as page:
        quiet = shell.write_patch(
            tmp_path / "quiet.yml", isolation.quiet_rows(endpoint) + isolation.straight_to_rows()
        )
        words = [from_git, "dsh", "web", "--patch", quiet, "--no-open", "--port", "0"]
        with serving(words, isolation.environment(tmp_path, endpoint), tmp_path) as url:
            page.goto(url)
            expect(row(page, "mcp__probe__echo").locator(".tv-result")).to_have_text("from a program")
    assert installer.is_mounted(home) == already_installed
