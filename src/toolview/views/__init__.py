"""Call to card: the keyed registry, each agent's built-in tools, and the shapes of MCP results."""
