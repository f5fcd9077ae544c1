"""Real parts for the tests and scripts: dsh, MCP servers, Chromium. Only the model and the web are scripted."""
