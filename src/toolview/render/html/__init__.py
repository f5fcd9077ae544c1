"""Rows and cards painted as HTML."""
