// The list of one session: what is in it, what is open, and where the keyboard is.

import { callItem, inheritedItem, messageItem } from "./items.js";
import { isFiltered, passes, SUSPECT } from "./store.js";
import { WindowedList } from "./window.js";

/** @import { Say } from "../../render/browser/phrases.js" */
/** @import { Route } from "./route.js" */
/** @import { Store } from "./store.js" */
/** @import { CallEntry, Details, Feed } from "./types.js" */

const INHERITED_FOLD = -1;
const DETAILS_KEPT = 3000;

export class Conversation {
  list = new WindowedList((key) => this.#create(key));
  /** @type {CallEntry[]} */
  shownCalls = [];
  /** @type {number | null} */
  current = null;
  showsInherited = false;
  allOpen = false;
  /** @type {Set<number>} rows that differ from `allOpen` */
  #toggled = new Set();
  /** @type {Map<number, {details?: Details, stale: boolean}>} */
  #details = new Map();
  /** @type {() => void} */
  #refilter = () => {};

  /**
   * @param {Store} store
   * @param {Feed} feed
   * @param {Say} say
   */
  constructor(store, feed, say) {
    this.store = store;
    this.feed = feed;
    this.say = say;
    this.list.element.setAttribute("aria-label", say("Conversation"));
  }

  /**
   * @param {Route} route
   * @param {Set<number>} found the calls that hold the searched text
   */
  show(route, found) {
    this.#refilter = () => this.show(route, found);
    const { ordered, calls } = this.store;
    const filtered = isFiltered(route);
    /** @param {CallEntry} call */
    const isNamed = (call) => call.tool.name?.toLowerCase().includes(route.q.toLowerCase());
    /** @param {CallEntry} call */
    const isFound = (call) => found.has(call.at) || (route.state !== SUSPECT && (!route.q || isNamed(call)));
    const hasInherited = !filtered && ordered[0]?.inherited;
    const folded = hasInherited && !this.showsInherited;
    const matching = filtered ? calls.filter((call) => passes(call, route) && isFound(call)) : calls;
    this.shownCalls = folded ? matching.filter((call) => !call.inherited) : matching;
    const entries = filtered ? matching : folded ? ordered.filter((entry) => !entry.inherited) : ordered;
    const keys = entries.map((entry) => entry.at);
    if (hasInherited) keys.unshift(INHERITED_FOLD);
    this.list.show(keys);
  }

  /** For a log that was replaced: its positions mean other things now. */
  reset() {
    this.#details.clear();
    this.#toggled.clear();
    this.list.clear();
  }

  /** @param {Iterable<number>} positions */
  outdate(positions) {
    for (const at of positions) {
      const known = this.#details.get(at);
      if (known) this.#details.set(at, { details: known.details, stale: true });
    }
  }

  /**
   * What is known now. The item is updated again when more arrives.
   * @param {number} at
   */
  detailsOf(at) {
    const known = this.#details.get(at);
    if (known && !known.stale) return known.details;
    const asked = { details: known?.details, stale: false };
    if (this.#details.size > DETAILS_KEPT) this.#forgetUnmounted();
    this.#details.set(at, asked);
    this.feed.details(at).then(
      (details) => {
        asked.details = details;
        this.list.mounted.get(at)?.update();
      },
      () => Object.assign(asked, { stale: true }),
    );
    return asked.details;
  }

  #forgetUnmounted() {
    for (const at of this.#details.keys()) if (!this.list.mounted.has(at)) this.#details.delete(at);
  }

  /** @param {number} at */
  isOpen(at) {
    return this.allOpen !== this.#toggled.has(at);
  }

  /** @param {number} at */
  toggle(at) {
    if (!this.#toggled.delete(at)) this.#toggled.add(at);
    this.list.mounted.get(at)?.update();
  }

  toggleAll() {
    this.allOpen = !this.allOpen;
    this.#toggled.clear();
    if (this.current !== null && this.list.mounted.has(this.current)) this.#focus(this.current, "top");
    this.#refilter();
  }

  toggleInherited() {
    this.showsInherited = !this.showsInherited;
    this.#refilter();
  }

  /**
   * Scrolls to a call and opens it.
   * @param {number} at
   */
  jumpTo(at) {
    if (this.store.entries.get(at)?.inherited && !this.showsInherited) this.toggleInherited();
    const wasOpen = this.isOpen(at);
    if (!wasOpen) this.toggle(at);
    this.#focus(at, wasOpen ? "nearest" : "top");
  }

  /**
   * @param {1 | -1} direction
   * @param {boolean} [failuresOnly] these wrap around at the end
   */
  step(direction, failuresOnly = false) {
    const calls = direction > 0 ? this.shownCalls : this.shownCalls.toReversed();
    const here = this.current !== null && this.list.mounted.has(this.current) ? this.current : null;
    const start =
      here === null
        ? calls.findIndex((call) => (call.at - this.list.firstVisible) * direction >= 0)
        : calls.findIndex((call) => call.at === here) + 1;
    const ahead = calls.slice(Math.max(0, start));
    const next = failuresOnly ? ahead.concat(calls).find((call) => call.failed) : ahead[0];
    if (next) this.#focus(next.at, "nearest");
  }

  /**
   * @param {number} at
   * @param {"nearest" | "top"} where
   */
  #focus(at, where) {
    this.current = at;
    this.list.reveal(at, where);
    this.list.mounted.get(at)?.element.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {number} key */
  #create(key) {
    const entry = this.store.entries.get(key);
    if (!entry) return inheritedItem(this);
    return entry.role ? messageItem(this, entry) : callItem(this, entry);
  }
}
