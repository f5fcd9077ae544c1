"""What one server calls things: one data file a server, and the code that follows them."""
