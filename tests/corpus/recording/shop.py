"""The invented data that every scenario starts with: the demo's shop, with a catalogue and some notes."""

import sqlite3
from contextlib import closing

from tests.kit import tea_shop

TEAS = [
    ("SEN-100", "Sencha", "green", "Japan", 9.0, 42),
    ("DRW-050", "龙井 Dragon Well", "green", "China", 12.5, 7),
    ("ASM-250", "Assam", "black", "India", 7.0, 120),
    ("SIL-050", "Silver Needle", "white", "China", 21.4, 0),
    ("GEN-100", "Genmaicha", "green", "Japan", 6.8, 35),
    ("DHP-050", "Da Hong Pao", "oolong", "China", 33.8, 4),
    ("EGR-100", "Earl Grey, loose", "black", None, 5.9, 88),
    ("ROO-100", "Rooibos", "herbal", "South Africa", 4.5, 61),
]
CATALOGUE = "".join(f"{sku}\t{name}\t{price:.2f}\t{stock}\n" for sku, name, _, _, price, stock in TEAS)
FILES = {
    **tea_shop.FILES,
    "data/teas.tsv": "sku\tname\tprice\tstock\n" + CATALOGUE,
    "data/settings.json": '{\n  "currency": "EUR",\n  "vat": 0.07,\n  "ships_to": ["DE", "FR", "NL"]\n}\n',
    "data/checkout.log": """2026-03-28 09:10:02 INFO  checkout started, version 1.4.0
2026-03-28 09:11:40 INFO  order 1041 charged 963
2026-03-28 09:14:05 WARN  order 1042 charged 1337, receipt says 1338
2026-03-28 09:19:31 ERROR order 1049 card gateway timed out after 30 s
2026-03-28 09:20:07 INFO  order 1049 charged 749
2026-03-28 09:26:48 WARN  order 1057 charged 2289, receipt says 2290
""",
    "notes/Brewing.md": """---
tags: [guide, green]
---
# Brewing

| Tea | Water | Time |
|---|---|---|
| Sencha | 70 °C | 1 min |
| Assam | 100 °C | 4 min |

Sencha turns bitter in boiling water. See [[Suppliers]] for this year's harvest.
""",
    "notes/Suppliers.md": """---
tags: [buying]
---
# Suppliers

- Hill Garden sends Sencha and Genmaicha in May.
- River Estate sends Assam each quarter.

## To do

- [x] Ask for samples
- [ ] Reorder Silver Needle
""",
}


def build(folder):
    write(folder, FILES)
    with closing(sqlite3.connect(folder / "shop.db")) as database, database:
        database.executescript("""
            CREATE TABLE teas (
                sku TEXT PRIMARY KEY, name TEXT NOT NULL, kind TEXT, origin TEXT, price REAL, stock INT DEFAULT 0
            );
            CREATE TABLE orders (
                id INTEGER PRIMARY KEY, tea TEXT REFERENCES teas (name), net INT, charged INT, note TEXT
            );
        """)
        database.executemany("INSERT INTO teas VALUES (?, ?, ?, ?, ?, ?)", TEAS)
        database.executemany("INSERT INTO orders VALUES (?, ?, ?, ?, ?)", tea_shop.ORDERS)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
