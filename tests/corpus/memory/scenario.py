from tests.corpus.recording.packages import Package

PACKAGE = Package("npm:@modelcontextprotocol/server-memory", "2026.8.31", "MIT")
ENTITIES = [
    {"name": "Sencha", "entityType": "tea", "observations": ["Brews at 70 °C", "Sells best in May"]},
    {"name": "Assam", "entityType": "tea", "observations": ["Takes milk"]},
    {"name": "Hill Garden", "entityType": "supplier", "observations": ["Sends Sencha in May"]},
    {"name": "River Estate", "entityType": "supplier", "observations": []},
]
RELATIONS = [
    {"from": "Hill Garden", "to": "Sencha", "relationType": "supplies"},
    {"from": "River Estate", "to": "Assam", "relationType": "supplies"},
]


def record(session):
    session.start("mcp-server-memory", MEMORY_FILE_PATH=session.home / "memory.jsonl")
    session.call("create_entities", entities=ENTITIES)
    session.call("create_relations", relations=RELATIONS)
    session.call("read_graph")
    session.call("search_nodes", query="Sencha")
    session.call("search_nodes", query="coffee")
    session.call("open_nodes", names=["Assam"])
    session.call("delete_entities", entityNames=["River Estate"])
    session.call("add_observations", observations=[{"entityName": "Matcha", "contents": ["Sold out"]}])
