"""Thin commands. Each imports what it needs when it runs, so that `--help` and `--json` start fast."""

from toolview.cli.entry import cli, main

__all__ = ["cli", "main"]
