"""A dsh that has a home of its own and calls nothing outside this machine."""

import os
from pathlib import Path

from toolview.dsh.shell import Rows

_CALLS_OUT = (
    "plugin-package-inventory-deepseek",
    "session-log-deepseek",
    "session-title-llm",
    "ui-plugin-manager",
    "web-deepseek-api",
    "web-fetch-http",
    "web-search-deepseek",
)
_INHERITED = ("PATH", "LANG", "SYSTEMROOT")


def environment(scratch: Path, endpoint: str) -> dict[str, str]:
    """Build an environment from nothing, so that no key of the user's gets in. `endpoint` is on loopback."""
    folders = {"HOME": "home", "USERPROFILE": "home", "DSH_HOME": "dsh"}
    folders |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), "tmp")
    for folder in folders.values():
        (scratch / folder).mkdir(parents=True, exist_ok=True)
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **{name: str(scratch / folder) for name, folder in folders.items()},
        **dict.fromkeys(
            ("DEEPSEEK_BASE_URL", "DEEPSEEK_SEARCH_BASE_URL", "DSH_TELEMETRY_OTLP_URL"), endpoint
        ),
        "DEEPSEEK_API_KEY": "none",
        "DSH_TELEMETRY_MODE": "DISABLED",
        "DSH_TELEMETRY_DISABLED": "1",
    }


def quiet_rows(endpoint: str) -> Rows:
    account = {"platformOrigin": endpoint, "inferenceOrigin": endpoint, "allowLoopbackHttp": True}
    return [
        {"id": "deepseek-account", "config": account},
        *({"id": row, "disabled": True} for row in _CALLS_OUT),
    ]


def straight_to_rows() -> Rows:
    """Give the rows that turn off the welcome notice, the prompt for a key, and the folds over calls."""
    return [
        {"id": "ui-settings-general", "config": {"welcomeNoticeVersion": "2026-09-28.1"}},
        {"id": "ui-settings-models", "config": {"credentialOnboarding": False}},
        {"id": "ui-chat", "config": {"transcriptView": "verbose"}},
    ]
