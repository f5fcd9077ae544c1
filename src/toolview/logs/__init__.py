"""Bytes to calls: framing, tailing, finding sessions, and one reader an agent."""
