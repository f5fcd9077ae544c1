"""Records, grids and tables in text."""
