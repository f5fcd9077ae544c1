"""Installs private copies of the agent programs from npm."""

import platform
import subprocess
import sys

from tests.kit.harness import ROOT

COPIES = ROOT / ".cache" / "agents"
PROCESSORS = {"x86_64": "x64", "aarch64": "arm64", "arm64": "arm64"}


def install(name, package, version):
    """Installs one version of a package without its scripts, and returns its `node_modules` folder."""
    prefix = COPIES / f"{name}-{version}"
    modules = prefix / "node_modules"
    if not (modules / ".package-lock.json").exists():
        prefix.mkdir(parents=True, exist_ok=True)
        options = ["--prefix", prefix, "--ignore-scripts", "--no-audit", "--no-fund"]
        subprocess.run(["npm", "install", *options, f"{package}@{version}"], check=True)
    return modules


def this_platform():
    """Names this machine as the packages that hold a binary do, such as `linux-x64`."""
    return f"{sys.platform}-{PROCESSORS[platform.machine()]}"
