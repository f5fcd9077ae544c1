"""Servers that are reached over streamable HTTP, through the official SDK."""
