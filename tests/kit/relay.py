"""Servers behind `toolview wrap`, with the bytes on each side of it kept."""

import os
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters

from tests.kit.logs import ROOT, command

SHOP = [sys.executable, str(Path(__file__).with_name("shop_server.py"))]
FILESYSTEM = str(ROOT / "node_modules/.bin/mcp-server-filesystem")


def wrapped(server, *options):
    return command("wrap", *options, "--", *server)


def tapped(words, stem):
    """A command whose input and output are also kept, in STEM.in and STEM.out."""
    return ["sh", "-c", 'tee "$0.in" | "$@" | tee "$0.out"', str(stem), *map(str, words)]


def both_sides(server, folder, *options):
    return tapped(wrapped(tapped(server, folder / "server"), *options), folder / "host")


def assert_equal_bytes(folder):
    for way in ("in", "out"):
        assert (folder / f"host.{way}").read_bytes() == (folder / f"server.{way}").read_bytes() != b""


def client(words, **options):
    env = {name: os.environ[name] for name in ("HOME", "PATH", "PYTHONPATH") if name in os.environ}
    return Client(StdioServerParameters(command=words[0], args=words[1:], env=env), **options)
