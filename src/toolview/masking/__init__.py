"""Masks likely secrets in calls and messages, before any view can copy them."""

from toolview.masking.masker import Masker

__all__ = ["Masker"]
