import gc
import os

import pytest
from hypothesis import HealthCheck, settings

# The command line sets the same. The default spends a good part of each large import on collecting.
gc.set_threshold(50_000)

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
    items.sort(key=_turn)


def _turn(item):
    """Tests with a browser come last: Playwright's event loop stays, and no other can run beside it.

    Within each half the long work starts first, so that neither worker is left with some at the end.
    """
    uses_a_browser = "browser" in item.fixturenames
    stands_alone = item.get_closest_marker("xdist_group") is None
    is_quick = item.get_closest_marker("slow") is None
    return uses_a_browser, stands_alone, is_quick


@pytest.fixture(autouse=True)
def scratch_homes(tmp_path_factory, monkeypatch):
    """No test ever sees this machine's own agent logs."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    for variable, folder in {"DSH_HOME": "dsh", "CLAUDE_CONFIG_DIR": "claude", "CODEX_HOME": "codex"}.items():
        monkeypatch.setenv(variable, str(home / folder))
    for variable in (
        "GEMINI_CLI_HOME",
        "TOOLVIEW_CACHE",
        "XDG_CACHE_HOME",
        "OPENCODE_DB",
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


@pytest.fixture(scope="session")
def browser():
    """One Chromium for each worker. Each page has a context of its own."""
    from tests.kit.browser import chromium

    with chromium() as started:
        yield started
