import os
from contextlib import contextmanager

from tests.kit.logs import command
from toolview.dsh.shell import running


@contextmanager
def viewing(*words):
    """The URL of `toolview view`."""
    with running(command("view", *words, "--no-open"), os.environ) as process:
        yield process.stdout.readline().split()[-1]


def settled_dom(page):
    """The stage's markup, once it has stopped changing."""
    before = None
    while (now := page.locator(".tv-stage").inner_html() + page.locator(".tv-tools").inner_html()) != before:
        before = now
        page.wait_for_timeout(700)
    return now
