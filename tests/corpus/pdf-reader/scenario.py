from tests.corpus.recording.packages import Package
from tests.corpus.recording.shop import TEAS

PACKAGE = Package("npm:@sylphx/pdf-reader-mcp", "2.4.0", "MIT")
PAGES = [
    ["Leaf & Kettle", "Spring price list", "All prices are in euros, before VAT."],
    [f"{sku} costs {price:.2f}" for sku, _, _, _, price, _ in TEAS[:4]],
    ["We ship on Tuesdays and Fridays.", "Orders above 40 euros travel free."],
]


def pdf(pages):
    font = "<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>"
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 595 842] /Resources {font} >>",
        "<< /Title (Spring price list) /Author (Mei Lin) /CreationDate (D:20260327091100Z) >>",
    ]
    for lines in pages:
        stream = "BT /F 12 Tf 18 TL 72 770 Td " + " ".join(f"({line}) '" for line in lines) + " ET"
        objects.append(f"<< /Type /Page /Parent 2 0 R /Contents {len(objects) + 2} 0 R >>")
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")

    body, size = "%PDF-1.4\n", len(objects) + 1
    table = f"xref\n0 {size}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    return (
        f"{body}{table}trailer\n<< /Size {size} /Root 1 0 R /Info 3 0 R >>\nstartxref\n{len(body)}\n%%EOF\n"
    )


def record(session):
    (session.shop / "prices.pdf").write_bytes(pdf(PAGES).encode())
    session.start("pdf-reader-mcp")
    session.call("read_pdf", sources=[{"path": "prices.pdf"}])
    session.call("read_pdf", sources=[{"path": "prices.pdf"}], include_full_text=True, include_metadata=False)
    session.call("read_pdf", sources=[{"path": "prices.pdf", "pages": "2-5"}], include_metadata=False)
    session.call(
        "read_pdf",
        sources=[{"path": "prices.pdf", "pages": [1]}, {"path": "menu.pdf"}],
        include_metadata=False,
    )
    session.call("read_pdf", sources=[{"path": "menu.pdf"}])
