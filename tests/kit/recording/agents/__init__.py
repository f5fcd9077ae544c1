"""Holds one recipe for each agent program: how to run it offline, and which of its files to keep."""
