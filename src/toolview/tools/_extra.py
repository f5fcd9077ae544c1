"""Importing this module says what to install where the extra `tools` is missing."""

from importlib import import_module

from toolview.core.errors import ToolviewError
from toolview.core.extras import install_command

try:
    for _library in ("httpx", "bs4", "markdownify", "wcmatch", "webencodings"):
        import_module(_library)
except ModuleNotFoundError as missing:
    _advice = f"run {install_command('tools')}"
    raise ToolviewError(f"the tools need {missing.name}: {_advice}") from None
