"""Matches in files, and lists of paths."""
