"""Codex CLI rollouts: bare, wrapped and paginated."""
