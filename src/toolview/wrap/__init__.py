"""Stands between an MCP host and a server: relays their stdio, records the calls, and offers cards."""
