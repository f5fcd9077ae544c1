import os
from contextlib import contextmanager

from tests.kit.logs import answered, command, started
from toolview.dsh.shell import running


@contextmanager
def viewing(*words, env=os.environ):
    """The URL of `toolview view`."""
    with running(command("view", *words, "--no-open"), env) as process:
        yield process.stdout.readline().split()[-1]


def settled_dom(page):
    """The stage's markup, once it has stopped changing."""
    before = None
    while (now := page.locator(".tv-stage").inner_html() + page.locator(".tv-tools").inner_html()) != before:
        before = now
        page.wait_for_timeout(700)
    return now


def shop_call(name, text, arguments=None):
    """The two events of a call to the tool `mcp__shop__NAME`."""
    return started(name, f"mcp__shop__{name}", arguments), answered(name, text)


def shop_calls(count, start=0):
    return [event for n in range(start, start + count) for event in shop_call(f"t{n}", f"tin {n}\n" * 30)]
