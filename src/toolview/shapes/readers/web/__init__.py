"""Search hits, pages and documents."""
