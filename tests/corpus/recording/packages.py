"""A server's pinned package, installed in a folder of its own under .cache/."""

import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

CACHE = Path(__file__).resolve().parents[3] / ".cache" / "corpus"


@dataclass(frozen=True)
class Package:
    name: str  # "npm:NAME" or "pypi:NAME"
    version: str
    licence: str
    also: tuple[str, ...] = ()  # further requirements from the same registry

    def install(self, folder):
        """Return the folder that holds the package's programs."""
        registry, name = self.name.split(":")
        if registry == "npm":
            install, programs = _npm_install, folder / "node_modules" / ".bin"
            requirements = [f"{name}@{self.version}", *self.also]
        else:
            install, programs = _pip_install, folder / "bin"
            requirements = [f"{name}=={self.version}", *self.also]

        installed = folder / "installed.txt"
        if not installed.exists() or installed.read_text().splitlines() != requirements:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            install(folder, requirements)
            installed.write_text("\n".join(requirements))
        return programs


def _npm_install(folder, requirements):
    flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock", "--loglevel=error"]
    subprocess.run(["npm", "install", "--prefix", folder, *flags, *requirements], check=True)


def _pip_install(folder, requirements):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin" / "python"]
    subprocess.run([*pip, "install", "--quiet", "--no-compile", *requirements], check=True)
