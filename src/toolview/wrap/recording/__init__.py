"""Writes the calls that pass through the relay to a recording."""
