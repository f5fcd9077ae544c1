"""Where toolview keeps files of its own."""

import os
from pathlib import Path

import platformdirs


def recordings_folder() -> Path:
    return (_chosen_home() or platformdirs.user_state_path("toolview", appauthor=False)) / "recordings"


def settings_file() -> Path:
    return (_chosen_home() or platformdirs.user_config_path("toolview", appauthor=False)) / "settings.toml"


def _chosen_home() -> Path | None:
    chosen = os.environ.get("TOOLVIEW_HOME", "").strip()
    return Path(chosen).expanduser().absolute() if chosen else None
