"""Rows and cards as HTML, terminal output and Markdown. `layout` makes parts; each surface paints them."""
