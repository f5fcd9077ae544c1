"""Says how to install an optional part of toolview that is missing, wherever this copy came from."""

import json
import shlex
import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from urllib.parse import urlsplit
from urllib.request import url2pathname

from toolview.core.errors import ToolviewError


def require_mcp_sdk(needer: str) -> None:
    if find_spec("mcp") is None:
        raise ToolviewError(f"{needer} needs the MCP SDK: run {install_command('mcp')}")


def install_command(extra: str) -> str:
    """Give the command for an extra. toolview is in no package index, so it names this copy's own source."""
    origin = json.loads(distribution("toolview").read_text("direct_url.json") or "{}")
    pip = [sys.executable, "-m", "pip", "install"]
    if "url" not in origin:
        return shlex.join([*pip, f"PATH-TO-TOOLVIEW[{extra}]"])
    if origin.get("dir_info", {}).get("editable"):
        return shlex.join([*pip, "--editable", f"{url2pathname(urlsplit(origin['url']).path)}[{extra}]"])
    source = origin["url"]
    if repository := origin.get("vcs_info"):
        source = f"{repository['vcs']}+{source}@{repository['commit_id']}"
    return shlex.join([*pip, f"toolview[{extra}] @ {source}"])
