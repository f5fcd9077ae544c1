"""Where toolview keeps files of its own."""

import os
from pathlib import Path


def recordings_folder() -> Path:
    if chosen := os.environ.get("TOOLVIEW_HOME", "").strip():
        return Path(chosen).expanduser().absolute() / "recordings"
    import platformdirs

    return platformdirs.user_state_path("toolview", appauthor=False) / "recordings"
