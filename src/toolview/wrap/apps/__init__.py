"""MCP Apps: the cards that a host shows in its own conversation."""
