"""Results that no view claims, read by their shape. No shape looks at a server's name. See `reading`."""
