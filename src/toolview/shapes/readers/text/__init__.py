"""Notations that hold other content: JSON, YAML, fences, outlines and warning tags."""
