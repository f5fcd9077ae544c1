from tests.corpus.recording.packages import Package

PACKAGE = Package("npm:mcp-server-commands", "0.5.0", "MIT")


def record(session):
    session.start("mcp-server-commands")
    session.call("run_command", command="python3 -B check.py")
    session.call("run_command", command="grep -n -C1 VAT shop/invoice.py")
    session.call("run_command", command="cat -n shop/invoice.py | sed -n 8,16p")
    session.call("run_command", command="tr '\\t' , < data/teas.tsv | head -5")
    session.call(
        "run_command",
        command="sed s/0.07/0.19/ data/settings.json | diff -u --label old --label new data/settings.json -",
    )
    session.call("run_command", command="mkdir exports")
    session.call(
        "run_command",
        command="python3 -B -",
        stdin="from shop.invoice import total\nprint('Adding up')\ntotal([900])\n",
    )
