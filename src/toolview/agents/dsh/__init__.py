"""DeepSeek Harness logs, formats 0 to 4."""
