"""The plugin as an ordinary dsh package: a folder of generated files that needs no build."""

import hashlib
import json
import sys
from importlib.metadata import version
from pathlib import Path

from toolview.render.browser import assets

ROW_ID = "toolview"
_HERE = Path(__file__).parent

Files = dict[str, str]


def plugin_files(*, browser_only: bool, python: str | None = None) -> Files:
    settings = {
        "stylesheet": assets.stylesheet() + (_HERE / "client" / "theme.css").read_text("utf-8"),
        "hasEngine": not browser_only,
    }
    script = assets.join_modules(_HERE / "client" / "plugin.js")
    files = browser_package("toolview", f"{script}\nreturn createPlugin(require, {json.dumps(settings)});")
    if not browser_only:
        files |= {name: (_HERE / "host" / name).read_text("utf-8") for name in ("index.js", "pool.js")}
    row = mount_row("./index.js", None if browser_only else python or sys.executable)
    return files | {"cordis.patch.yml": f"- {json.dumps(row, ensure_ascii=False)}\n"}


def browser_package(name: str, factory_body: str) -> Files:
    """Give a package with an empty host half. `factory_body` returns the browser half."""
    manifest = {
        "name": name,
        "version": version("toolview"),
        "license": "MIT",
        "type": "module",
        "exports": {".": "./index.js", "./client": "./client.js", "./package.json": "./package.json"},
        "dsh": {
            "bundle": {"patch": "./cordis.patch.yml"},
            "client": {"platform": "web", "inject": ["@deepseek-ai/dsh-client-ui-tool"]},
        },
    }
    factory = f'(require) => {{\n"use strict";\n{factory_body}\n}}'
    return {
        "package.json": json.dumps(manifest, indent=2) + "\n",
        "index.js": "export function apply() {}\n",
        "client.js": f"window.__ModuleLoader__.load({{id: {json.dumps(name)}, factory: {factory}}});\n",
        "cordis.patch.yml": f"- {json.dumps(mount_row('./index.js', None, name))}\n",
    }


def mount_row(entry: str, python: str | None, row_id: str = ROW_ID) -> dict[str, object]:
    """Give the one patch row that mounts a package. As JSON it is also YAML."""
    config = {"config": {"python": python}} if python else {}
    return {"insert": [{"id": row_id, "name": entry, **config}]}


def fingerprint(files: Files) -> str:
    return hashlib.sha256(json.dumps(files, sort_keys=True).encode()).hexdigest()[:12]


def write_package(folder: Path, files: Files) -> Path:
    """Write the files, and give the entry file, which is what a row names."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    return folder / "index.js"
