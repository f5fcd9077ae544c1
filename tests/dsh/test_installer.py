import shutil
import sys

import pytest
import yaml

from tests.kit.logs import toolview
from toolview import ToolviewError
from toolview.dsh import installer, patch_file, plugin_package

USER_FILES = [
    None,
    b"",
    b"[]",
    b"[]\n",
    b"# mine\r\n[ ] # nothing yet\r\n# end",
    b"# only a comment",
    b"- id: a\n  disabled: !!js 1 > 2",
    "\ufeff# 茶\r\n- id: a\r\n".encode(),
    b"%YAML 1.2\n---\n  - id: a\n...\n",
    b"[{id: a}]",
    b"[]\n...\n",
    b'[\r\n  {"id": "a"}\r\n]\r\n',
]
# The block as the first release wrote it. Every later one must find, upgrade and remove it.
RELEASED_BLOCK = (
    b"# >>> toolview: written by `toolview dsh install`, removed by `toolview dsh uninstall`\n"
    b'# was: "[]\\n"\n'
    b'- {"insert": [{"id": "toolview", "name": "./plugins/toolview-0123456789ab/index.js"}]}\n'
    b"# <<< toolview\n"
)


@pytest.fixture
def home(scratch_homes, monkeypatch):
    monkeypatch.setattr(installer, "RELOAD_SECONDS", 0)
    (home := scratch_homes / "dsh").mkdir()
    return home


def rows(data):
    return yaml.load(data or b"", yaml.BaseLoader) or []


@pytest.mark.parametrize("original", USER_FILES)
def test_twice_is_once_and_uninstall_gives_the_file_back(home, original):
    patch = installer.patch_path(home)
    if original is not None:
        patch.write_bytes(original)
    installer.install(home)
    installed = patch.read_bytes()
    ours, *theirs = rows(installed)
    assert theirs == rows(original)
    assert (home / ours["insert"][0]["name"]).is_file()
    installer.install(home, browser_only=True)
    installer.install(home)
    assert (patch.read_bytes(), len(list(home.glob("plugins/*")))) == (installed, 1)
    assert installer.uninstall(home) and not installer.uninstall(home)
    assert {file.name: file.read_bytes() for file in home.iterdir()} == (
        {} if original is None else {patch.name: original}
    )


@pytest.mark.parametrize("original", [None, b"[]\n"])
def test_rows_added_after_the_install_survive_it(home, original):
    patch = installer.patch_path(home)
    if original:
        patch.write_bytes(original)
    installer.install(home)
    patch.write_bytes(patch.read_bytes() + b"- id: mine\n")
    installer.uninstall(home)
    assert patch.read_bytes() == b"- id: mine\n"


def test_a_released_block_is_upgraded_and_removed(home):
    installer.patch_path(home).write_bytes(RELEASED_BLOCK)
    installer.install(home)
    assert installer.status(home).state == "installed"
    installer.uninstall(home)
    assert installer.patch_path(home).read_bytes() == b"[]\n"


def test_a_linked_file_keeps_its_link_and_mode(home, tmp_path):
    (real := tmp_path / "dotfiles.yml").write_text("[]")
    real.chmod(0o600)
    installer.patch_path(home).symlink_to(real)
    installer.install(home)
    assert installer.patch_path(home).is_symlink() and real.stat().st_mode & 0o777 == 0o600
    assert "toolview" in real.read_text()


@pytest.mark.parametrize("content", [b"key: value\n", b"\xff\xfe[\x00", b"# >>> toolview\n- id: a\n"])
def test_a_file_that_cannot_be_edited_is_left_alone(home, content):
    installer.patch_path(home).write_bytes(content)
    with pytest.raises(ToolviewError):
        installer.install(home)
    assert [file.read_bytes() for file in home.iterdir()] == [content]


def test_browser_only_has_no_host_side_code(home):
    folder = installer.install(home, browser_only=True)
    assert sorted(file.name for file in folder.iterdir()) == [
        "client.js",
        "cordis.patch.yml",
        "index.js",
        "package.json",
    ]
    assert (folder / "index.js").read_text() == "export function apply() {}\n"


def test_status_explains_each_fault(home, monkeypatch, tmp_path):
    def status():
        return ": ".join(installer.status(home))

    assert status().startswith("absent")
    folder = installer.install(home)
    assert status().startswith("installed")
    with monkeypatch.context() as newer:
        newer.setattr(plugin_package.assets, "stylesheet", lambda: "")
        assert "stale" in status() and "another version" in status()
    (folder / "client.js").unlink()
    assert "missing or changed" in status()
    shutil.rmtree(folder)
    assert "is gone" in status()
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    installer.install(home)
    assert "The engine does not start" in status()
    patch = installer.patch_path(home)
    patch.write_text(patch.read_text() + "- id: toolview\n  disabled: true\n")
    assert status().startswith("disabled")


def test_the_commands_need_no_node():
    outputs = [toolview("dsh", word, PATH="").out for word in ("install", "status", "uninstall", "status")]
    assert [output.split()[0] for output in outputs] == ["Installed", "installed:", "Removed", "absent:"]


def test_install_and_uninstall_say_which_shell_needs_a_restart():
    for word in ("uninstall", "install"):
        last_line = toolview("dsh", word).out.splitlines()[-1]
        assert "`toolview dsh web`" in last_line and "restart" in last_line


@pytest.mark.parametrize(
    ("rows", "is_disabled"),
    [
        ("- disabled: true\n  id: toolview\n- id: other\n  config: !!js 1 + 1\n", True),
        ("- {id: toolview, disabled: true}\n- {id: toolview, disabled: false}\n", False),
        ("- id: toolview\n- disabled: true\n  id: other\n", False),
    ],
)
def test_a_row_that_disables_it_is_read_as_yaml(rows, is_disabled):
    assert patch_file.disables_the_plugin(rows) is is_disabled
