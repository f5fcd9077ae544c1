import os
from contextlib import contextmanager

from tests.kit.logs import answered, command, started
from toolview.dsh.shell import running

# Keeps in `window.work` what a page waits for: answers, chunks being unpacked, and short timers.
_COUNT_WORK = """{
  const LONGEST_PAUSE_MS = 300;
  const work = (window.work = new Set());
  const counted = (promise) => {
    work.add(promise);
    return promise.finally(() => work.delete(promise));
  };
  const { fetch, setTimeout, clearTimeout } = window;
  const { json } = Response.prototype;

  window.fetch = (url, options) => {
    const isLongPoll = String(url).includes("/changes?");
    return isLongPoll ? fetch(url, options) : counted(fetch(url, options));
  };
  Response.prototype.json = function () {
    return counted(json.call(this));
  };
  window.setTimeout = (callback, ms = 0, ...values) => {
    const timer = setTimeout(() => {
      work.delete(timer);
      callback(...values);
    }, ms);
    if (ms <= LONGEST_PAUSE_MS) work.add(timer);
    return timer;
  };
  window.clearTimeout = (timer) => {
    work.delete(timer);
    clearTimeout(timer);
  };
}"""
# Observers and scrolling act a frame or two after their cause, so one quiet frame proves nothing.
_SETTLE = """async () => {
  const QUIET_FRAMES = 6;
  const markup = () => document.querySelector(".tv-stage").innerHTML + document.querySelector(".tv-tools").innerHTML;
  let [before, quiet] = [null, 0];
  while (quiet < QUIET_FRAMES) {
    await new Promise(requestAnimationFrame);
    const now = work.size ? null : markup();
    quiet = now !== null && now === before ? quiet + 1 : 0;
    before = now;
  }
  return before;
}"""


@contextmanager
def viewing(*words, env=os.environ):
    """The URL of `toolview view`."""
    with running(command("view", *words, "--no-open"), env) as process:
        yield process.stdout.readline().split()[-1]


def count_work(page):
    """Prepare a page for `settled_dom`, before it is loaded."""
    page.add_init_script(_COUNT_WORK)


def settled_dom(page):
    """The stage's markup, once the page waits for nothing and has stopped changing."""
    return page.evaluate(_SETTLE)


def shop_call(name, text, arguments=None):
    """The two events of a call to the tool `mcp__shop__NAME`."""
    return started(name, f"mcp__shop__{name}", arguments), answered(name, text)


def shop_calls(count, start=0):
    return [event for n in range(start, start + count) for event in shop_call(f"t{n}", f"tin {n}\n" * 30)]
