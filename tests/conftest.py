import os

import pytest
from hypothesis import HealthCheck, settings

# Seeded: a run finds the same examples everywhere. FUZZ_EXAMPLES makes it a long random search.
_examples = int(os.environ.get("FUZZ_EXAMPLES", 0))
settings.register_profile(
    "toolview",
    derandomize=not _examples,
    max_examples=_examples or 150,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("toolview")


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("slow")
    # The long files start first, so that neither worker is left with one at the end.
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: item.path not in slow_files)


@pytest.fixture(autouse=True)
def scratch_homes(tmp_path_factory, monkeypatch):
    """No test ever sees this machine's own agent logs."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    for variable, folder in {"DSH_HOME": "dsh", "CLAUDE_CONFIG_DIR": "claude", "CODEX_HOME": "codex"}.items():
        monkeypatch.setenv(variable, str(home / folder))
    for variable in (
        "GEMINI_CLI_HOME",
        "XDG_CONFIG_HOME",
        "XDG_DATA_HOME",
        "XDG_STATE_HOME",
        "TOOLVIEW_HOME",
        "COLUMNS",
        "FORCE_COLOR",
        "NO_COLOR",
        "TTY_COMPATIBLE",
    ):
        monkeypatch.delenv(variable, raising=False)
    return home


@pytest.fixture(scope="module")
def browser():
    from tests.kit.browser import chromium

    with chromium() as started:
        yield started
