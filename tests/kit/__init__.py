"""Real parts for tests and scripts: dsh, MCP servers, Chromium. Only model and web are scripted."""
