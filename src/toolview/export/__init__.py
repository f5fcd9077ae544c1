"""A session as one file to share, with its secrets masked."""
