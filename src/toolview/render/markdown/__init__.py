"""Rows and cards painted as Markdown."""
