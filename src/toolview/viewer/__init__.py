"""The local web app. Its one page reads a session from a feed, and an export is the same page in a file."""
