from tests.corpus.recording.packages import Package

PACKAGE = Package("pypi:office-word-mcp-server", "1.1.11", "MIT")
PRICES = [["Tea", "Price"], ["Sencha", "9.00"], ["Assam", "7.00"], ["Rooibos", "4.50"]]


def record(session):
    name = "newsletter.docx"
    session.start("word_mcp_server")
    session.prepare("create_document", filename=name, title="Spring newsletter", author="Mei Lin")
    session.prepare("add_heading", filename=name, text="The new harvest")
    session.prepare("add_paragraph", filename=name, text="The first Sencha arrives in May.")
    session.prepare("add_paragraph", filename=name, text="Until then, last year's Sencha is a fifth off.")
    session.call("add_table", filename=name, rows=4, cols=2, data=PRICES)
    session.call("list_available_documents", directory=".")
    session.call("get_document_info", filename=name)
    session.call("get_document_outline", filename=name)
    session.call("get_document_text", filename=name)
    session.call("find_text_in_document", filename=name, text_to_find="Sencha")
    session.call("find_text_in_document", filename=name, text_to_find="coffee")
    session.call("search_and_replace", filename=name, find_text="May", replace_text="April")
    session.call("get_document_text", filename="menu.docx")
