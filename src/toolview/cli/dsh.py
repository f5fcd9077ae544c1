import click


@click.group()
def dsh() -> None:
    """The plugin for the DeepSeek Harness Web shell."""
