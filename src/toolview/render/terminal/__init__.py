"""Rows and cards painted for a terminal."""
