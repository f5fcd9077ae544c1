"""Where toolview keeps files of its own."""

import os
from pathlib import Path

import platformdirs

FOLDER_VARIABLES = ("TOOLVIEW_HOME", "HOME", "XDG_CONFIG_HOME")
"""The environment variables that move the settings."""


def recordings_folder() -> Path:
    return _state_folder() / "recordings"


def logins_folder() -> Path:
    return _state_folder() / "logins"


def backups_folder() -> Path:
    return _state_folder() / "backups"


def cache_folder() -> Path:
    chosen = _chosen_home()
    return chosen / "cache" if chosen else platformdirs.user_cache_path("toolview", appauthor=False)


def variable_that_moves_recordings() -> str | None:
    if _chosen_home():
        return "TOOLVIEW_HOME"
    state = os.environ.get("XDG_STATE_HOME")
    return "XDG_STATE_HOME" if state and Path(state) != Path.home() / ".local" / "state" else None


def settings_file() -> Path:
    return (_chosen_home() or platformdirs.user_config_path("toolview", appauthor=False)) / "settings.toml"


def recipes_folder() -> Path:
    return settings_file().with_name("recipes")


def _state_folder() -> Path:
    return _chosen_home() or platformdirs.user_state_path("toolview", appauthor=False)


def _chosen_home() -> Path | None:
    chosen = os.environ.get("TOOLVIEW_HOME", "").strip()
    return Path(chosen).expanduser().absolute() if chosen else None
