"""Files, and windows of them."""
