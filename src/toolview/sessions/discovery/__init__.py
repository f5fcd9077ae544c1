"""Which sessions there are, and which of them a command is about."""
