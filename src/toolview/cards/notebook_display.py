"""The one upward import: a card shows itself through `render`."""

from typing import Any


class Displayable:
    """Shows in Jupyter and prints with Rich. The renderers lie above, so they are imported on first use."""

    __slots__ = ()

    def _repr_html_(self: Any) -> str:
        from toolview.render import notebook

        return notebook.as_html(self)

    def __rich__(self: Any) -> Any:
        from toolview.render import notebook

        return notebook.as_renderable(self)
