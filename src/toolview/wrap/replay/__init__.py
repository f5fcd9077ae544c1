"""Sends the calls of a recording again, and says what has changed."""
