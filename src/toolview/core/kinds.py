"""What a filter can ask for by kind. It imports nothing, since the command line needs it to start."""

CALL_KINDS = ("read", "edit", "search", "execute", "fetch", "other")
CARD_KINDS = ("read", "search", "diff", "table", "terminal", "web", "json", "todo", "generic")
KINDS = tuple(dict.fromkeys(CALL_KINDS + CARD_KINDS))
