from typing import Any


class Displayable:
    """Shows in Jupyter and prints with Rich. The renderers lie above, so they are imported on first use."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from toolview.render import notebook as embed

        return embed.as_html(self)

    def __rich__(self) -> Any:
        from toolview.render import notebook as embed

        return embed.as_renderable(self)
