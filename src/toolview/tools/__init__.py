"""Tools that return the text for a model and the meta from which any UI rebuilds their card."""

from toolview.tools import _extra  # noqa: F401
from toolview.tools.caps import Caps
from toolview.tools.grep_glob_tools import glob, grep
from toolview.tools.read_tool import read
from toolview.tools.result import ToolError, ToolResult
from toolview.tools.search_providers import Found, SearchProvider, SearXNG, Tavily
from toolview.tools.web_fetch_tool import web_fetch
from toolview.tools.web_search_tool import web_search

__all__ = [
    "Caps",
    "Found",
    "SearXNG",
    "SearchProvider",
    "Tavily",
    "ToolError",
    "ToolResult",
    "glob",
    "grep",
    "read",
    "web_fetch",
    "web_search",
]
