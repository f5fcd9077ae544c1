"""Importing this module says what to install where the extra `tools` is missing."""

from importlib import import_module

from toolview.core.errors import ToolviewError

try:
    for _library in ("httpx", "bs4", "markdownify"):
        import_module(_library)
except ModuleNotFoundError as missing:
    _advice = 'in a toolview checkout, run pip install ".[tools]"'
    raise ToolviewError(f"the tools need {missing.name}: {_advice}") from None
