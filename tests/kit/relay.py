"""Servers behind `toolview wrap`, with the bytes on each side of it kept."""

import json
import os
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters
from mcp.client import advertise

from tests.kit.logs import ROOT, command

SHOP = [sys.executable, str(Path(__file__).with_name("shop_server.py"))]
ERAS = ["legacy", "2026-07-28"]
APPS = [advertise("io.modelcontextprotocol/ui", {"mimeTypes": ["text/html;profile=mcp-app"]})]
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


def client(words, env=None, **options):
    usual = {name: os.environ[name] for name in ("HOME", "PATH", "PYTHONPATH") if name in os.environ}
    return Client(StdioServerParameters(command=words[0], args=words[1:], env=usual | (env or {})), **options)


def line_of(**message):
    return json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n"
