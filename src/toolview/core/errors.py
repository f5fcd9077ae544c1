class ToolviewError(Exception):
    """Input or options that cannot be used. The message is one line that names the cause."""
