"""Logs, and what a linter or a compiler found."""
