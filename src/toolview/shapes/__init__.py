"""Results that no view claims, read by their shape."""
