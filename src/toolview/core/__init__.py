"""Frozen values and small helpers that know no agent, no card and no screen."""
