"""What Python programs and notebooks use. `toolview` itself exports it."""
