"""The bundled session, laid out as a dsh home. `scripts/record` makes it."""

from pathlib import Path

HOME = Path(__file__).parent / "home"
SESSION = "toolview-demo"
