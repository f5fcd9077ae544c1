import json

from tests.corpus.recording.packages import Package
from tests.corpus.recording.session import free_port

PACKAGE = Package(
    "pypi:jupyter-mcp-server", "2.2.4", "BSD-3-Clause", also=("httpx", "jupyter-collaboration", "ipykernel")
)
CELLS = [
    {"cell_type": "markdown", "source": "# Stock\n\nWhich teas run out first?"},
    {
        "cell_type": "code",
        "source": "import csv\n\nteas = list(csv.DictReader(open('data/teas.tsv'), delimiter='\\t'))\nlen(teas)",
    },
    {
        "cell_type": "code",
        "source": "for tea in teas:\n    if int(tea['stock']) < 10:\n        print(tea['sku'], tea['stock'])",
    },
]


def notebook():
    cells = [cell | {"id": f"cell-{index}", "metadata": {}} for index, cell in enumerate(CELLS)]
    for cell in cells:
        if cell["cell_type"] == "code":
            cell |= {"outputs": [], "execution_count": None}
    return {"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells}


def record(session):
    (session.shop / "stock.ipynb").write_text(json.dumps(notebook()))
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    session.rewrites[url] = "https://lab.tea-shop.example"
    session.start_backend(
        port,
        "jupyter-server",
        "--ip=127.0.0.1",
        f"--port={port}",
        "--allow-root",
        "--IdentityProvider.token=invented",
    )
    session.start("jupyter-mcp-server", "--jupyter-url", url, "--jupyter-token", "invented")
    session.call("list_files", path="data")
    session.call("list_files", max_depth=2, limit=4, start_index=4)
    session.prepare("use_notebook", notebook_name="stock", notebook_path="stock.ipynb")
    session.call("list_notebooks")
    session.prepare("execute_cell", cell_index=1)
    session.call("execute_cell", cell_index=2)
    session.call("read_notebook", notebook_name="stock", response_format="detailed")
    session.call("read_notebook", notebook_name="stock", start_index=1, limit=1)
    session.call(
        "overwrite_cell_source", cell_index=2, cell_source=CELLS[2]["source"].replace("< 10", "< 40")
    )
    session.call("execute_code", code="teas[0]['weight']")
