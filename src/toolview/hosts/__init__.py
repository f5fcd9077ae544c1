"""The settings files of MCP hosts: puts `toolview wrap` before their servers, and undoes that."""
