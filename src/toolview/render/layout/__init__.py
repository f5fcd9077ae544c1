"""Each card as parts, within a display's budget."""

from toolview.render.layout.body import Body, lay_out_card, lay_out_row

__all__ = ["Body", "lay_out_card", "lay_out_row"]
