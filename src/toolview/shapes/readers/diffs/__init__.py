"""Changes to files."""
