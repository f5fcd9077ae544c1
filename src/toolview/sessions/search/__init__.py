"""Finding calls by their text, and by filters."""
