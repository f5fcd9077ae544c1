"""The demo's task: a small shop whose invoices are a cent off."""

import os
import sqlite3
import subprocess

from PIL import Image, ImageDraw, ImageFont

FILES = {
    "README.md": "# Leaf & Kettle\n\nOrders and invoices for a small tea shop.\n",
    "shop/__init__.py": "",
    "shop/invoice.py": '''"""Invoice totals, in cents."""

from dataclasses import dataclass

VAT = 0.07


@dataclass(frozen=True)
class Item:
    sku: str
    cents: int
    quantity: int = 1


def net(items: list[Item]) -> int:
    return sum(item.cents * item.quantity for item in items)


def total(items: list[Item]) -> int:
    # The card is charged this amount.
    return int(net(items) * (1 + VAT))
''',
    "shop/checkout.py": """from shop.invoice import Item, total


def charge(card, items: list[Item]) -> None:
    card.charge(cents=total(items))
""",
    "check.py": """from shop.invoice import Item, total

CASES = {"one tin": (900, 963), "order 1042": (1250, 1338), "order 1057": (2140, 2290)}
failed = 0
for name, (cents, expected) in CASES.items():
    got = total([Item("tea", cents)])
    failed += got != expected
    verdict = "\\033[32mPASS\\033[0m" if got == expected else "\\033[31mFAIL\\033[0m"
    print(f"{verdict} {name}: {got}, expected {expected}")
raise SystemExit(bool(failed))
""",
    ".gitignore": "__pycache__/\nshop.db\n",
}
ORDERS = [
    (1041, "Sencha", 900, 963, None),
    (1042, "龙井 Dragon Well", 1250, 1337, "receipt says 13.38"),
    (1049, "Assam", 700, 749, None),
    (1057, "Silver Needle", 2140, 2289, None),
    (1063, "Genmaicha", 680, 727, "asked for a new invoice"),
    (1070, "Da Hong Pao", 3380, 3616, None),
]
GUIDE = """<html><head><title>Rounding</title></head><body><article><h1>Rounding on invoices</h1>
<p>Work out the tax on the <strong>whole invoice</strong>, then round once, to the nearest cent.
Rounding each line and adding the results can differ from this by several cents.</p>
<h2>Rules</h2><ul><li>Half a cent rounds up.</li><li>Never drop the fraction.</li></ul>
<p>The receipt, the invoice and the amount charged to the card must all show the same total.</p>
</article></body></html>"""
CHECKOUT = """<html><head><title>Checkout</title><link rel="icon" href="data:,"></head>
<body style="margin: 24px; font: 15px sans-serif; background: #fffdf7"><main><h1>Order 1042</h1>
<table cellpadding="4"><tr><th align="left">Dragon Well</th><td>12.50</td></tr>
<tr><th align="left">Total with VAT</th><td>13.38</td></tr></table>
<p><button>Pay now</button> <a href="/handbook/rounding">How we round</a></p></main></body></html>"""
PROMPT = "Some customers were charged a cent less than their receipt says. Find out why, and fix it."


def build(workspace):
    for name, text in FILES.items():
        (workspace / name).parent.mkdir(parents=True, exist_ok=True)
        (workspace / name).write_text(text, "utf-8")
    with sqlite3.connect(workspace / "shop.db") as database:
        database.execute(
            "CREATE TABLE orders (id INTEGER PRIMARY KEY, tea TEXT, net INT, charged INT, note TEXT)"
        )
        database.executemany("INSERT INTO orders VALUES (?, ?, ?, ?, ?)", ORDERS)
    _draw_receipt(workspace / "receipt-1042.png")
    env = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull}
    identity = (["config", "user.name", "toolview demo"], ["config", "user.email", "demo@toolview.example"])
    for words in (["init", "-b", "main"], *identity, ["add", "."], ["commit", "-m", "Add invoices"]):
        subprocess.run(["git", *words], cwd=workspace, env=env, check=True, capture_output=True)


def _draw_receipt(path):
    image = Image.new("RGB", (300, 150), "#fffdf7")
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(15)
    lines = [
        ("Leaf & Kettle", "order 1042"),
        ("Dragon Well", "12.50"),
        ("VAT 7%", "0.88"),
        ("Total", "13.38"),
    ]
    for row, (left, right) in enumerate(lines):
        draw.text((20, 16 + row * 32), left, "#333", font)
        draw.text((280, 16 + row * 32), right, "#333", font, anchor="ra")
    for y in (41, 105):
        draw.line((20, y, 280, y), "#ccc")
    image.save(path)


def script(workspace, site):
    invoice, repo = str(workspace / "shop/invoice.py"), {"repo_path": str(workspace)}
    short = "SELECT id, tea, net, charged, note\nFROM orders\nWHERE charged < round(net * 1.07)"
    edit = {
        "oldText": "    return int(net(items) * (1 + VAT))",
        "newText": "    # Half a cent rounds up, as on the receipt.\n"
        "    return int(net(items) * (1 + VAT) + 0.5)",
    }
    check = ("bash", {"command": "python3 check.py", "description": "Check the totals"})
    rule = {
        "name": "Invoice rounding",
        "entityType": "rule",
        "observations": ["Round once", "Half a cent rounds up"],
    }
    return {
        PROMPT: [
            ["I'll start with the orders that were affected.", ("mcp__sqlite__list_tables", {})],
            [("mcp__sqlite__read_query", {"query": short})],
            [("mcp__files__read_media_file", {"path": str(workspace / "receipt-1042.png")})],
            [("mcp__files__search_files", {"path": str(workspace), "pattern": "**/*.py"})],
            [("mcp__files__read_text_file", {"path": str(workspace / "shop/billing.py")})],
            [("mcp__files__read_text_file", {"path": invoice})],
            [("mcp__fetch__fetch", {"url": f"{site}/handbook/rounding"})],
            ["`int()` drops the fraction, where the handbook says to round half up.", check],
            [("mcp__files__edit_file", {"path": invoice, "edits": [edit]})],
            [check],
            [("mcp__browser__browser_navigate", {"url": f"{site}/checkout/1042"})],
            [("mcp__browser__browser_snapshot", {})],
            [("mcp__browser__browser_take_screenshot", {"type": "png", "scale": "css"})],
            [("mcp__git__git_diff_unstaged", repo)],
            [("mcp__memory__create_entities", {"entities": [rule]})],
            [
                (
                    "mcp__time__convert_time",
                    {"source_timezone": "UTC", "time": "18:00", "target_timezone": "Asia/Shanghai"},
                )
            ],
            [
                "`total()` in `shop/invoice.py` cut off the fraction of a cent. It now **rounds half up**, "
                "and the checks pass. Four orders were charged a cent too little."
            ],
        ]
    }
