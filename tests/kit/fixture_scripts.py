"""What the scripted model does in each recorded fixture."""

MARKUP = '<img src=x onerror="window.pwned=1"></script><script>window.pwned=1</script>'
REVIEW = "Say who calls total()."
SECOND_LOOK = "Read the invoice module once more."
SUBAGENT_PROMPTS = (REVIEW, SECOND_LOOK)


def _one_by_one(*calls):
    return [*([call] for call in calls), ["Done."]]


def builtin(workspace, site):
    todos = [
        {"content": "Find the fault", "status": "completed"},
        {"content": "Fix it", "status": "in_progress"},
    ]
    return {
        "Look around, and change the rate.": _one_by_one(
            ("todo_write", {"todos": todos}),
            ("read", {"file_path": "shop/invoice.py", "offset": 15, "limit": 5}),
            ("read", {"file_path": "missing.py"}),
            ("grep", {"pattern": "total", "path": "shop"}),
            ("glob", {"pattern": "shop/*.py"}),
            ("read_image", {"file_path": "receipt-1042.png"}),
            ("bash", {"command": "python3 check.py", "description": "Check the totals"}),
            (
                "edit",
                {"file_path": "shop/invoice.py", "old_string": "VAT = 0.07", "new_string": "VAT = 0.19"},
            ),
            ("write", {"file_path": "NOTES.md", "content": "# Notes\n\n税率是 19%。\n"}),
            ("mcp__probe__echo", {"text": "龙井茶：库存 42 件"}),
            ("mcp__probe__fail", {"text": "403 rate limited\nretry in 60 s"}),
        ),
        "Get a second opinion.": _one_by_one(
            ("subagent", {"description": "Find the callers", "prompt": REVIEW}),
            ("subagent_fork", {"description": "Take a second look", "prompt": SECOND_LOOK}),
            ("bash", {"command": "sleep 2", "description": "Wait for both"}),
        ),
        REVIEW: _one_by_one(("grep", {"pattern": "total\\("})),
        SECOND_LOOK: _one_by_one(("read", {"file_path": "shop/invoice.py"})),
    }


def paged(workspace, site):
    """Long enough that the shell first loads only its end. `old` is called on the first page alone."""
    early = {
        f"Echo {n}.": _one_by_one(
            ("mcp__probe__old" if n == 0 else "mcp__probe__echo", {"text": f"echo {n}"})
        )
        for n in range(70)
    }
    last = [
        (
            "mcp__probe__echo",
            {"text": f"{MARKUP}\n[x](javascript:window.pwned=1)", "note": MARKUP, MARKUP: 1},
        ),
        ("mcp__probe__fail", {"text": f"403 {MARKUP}\nretry in 60 s"}),
        ("mcp__probe__picture", {}),
        ("mcp__probe__stock__level", {"text": "ambiguous"}),
        ("mcp__probe__contested", {"text": "first line\nsecond line"}),
        ("no_such_tool", {}),
    ]
    return early | {"Try the awkward ones.": [last, ["Done."]]}


PROGRAM = """await tools.mcp__probe__echo({text: "from a program"});
await tools.read({file_path: "README.md"});
await tools.mcp__probe__fail({text: "no stock"}).catch(() => {});
return "finished";"""


def ptc(workspace, site):
    return {
        "Do it in one program.": _one_by_one(
            ("run_code", {"code": PROGRAM, "description": "Check the stock"})
        )
    }


def fetches(workspace, site):
    url = f"{site}/handbook/rounding"
    return {
        "Read the handbook.": _one_by_one(
            ("mcp__fetch__fetch", {"url": url}),
            ("mcp__fetch__fetch", {"url": url, "max_length": 120}),
            ("mcp__fetch__fetch", {"url": url, "start_index": 120}),
            ("mcp__fetch__fetch", {"url": url, "raw": True}),
        )
    }


def browsing(workspace, site):
    return {
        "Open the handbook.": _one_by_one(
            ("mcp__browser__browser_navigate", {"url": f"{site}/handbook/rounding"}),
            ("mcp__browser__browser_snapshot", {}),
            ("mcp__browser__browser_evaluate", {"function": "() => document.title"}),
        )
    }
