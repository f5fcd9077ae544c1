"""The local web app and the one-file export. Both are one page that reads a `Feed`."""
