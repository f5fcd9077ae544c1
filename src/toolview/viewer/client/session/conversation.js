// The list of one session: what is in it, what is open, and where the keyboard is.

import {
  isWorthKeeping,
  memoryFromJson,
  memoryToJson,
  newMemory,
} from "../../../render/browser/card_state.js";
import { HitCursor } from "./hit_cursor.js";
import { callItem, inheritedItem, messageItem } from "./items.js";
import { isFiltered, passes, SUSPECT } from "./store.js";
import { WindowedList } from "./virtual_list.js";

/** @import { Memory } from "../../../render/browser/card_state.js" */
/** @import { Say } from "../../../render/browser/phrases.js" */
/** @import { Route } from "../route.js" */
/** @import { Search } from "./search.js" */
/** @import { Store } from "./store.js" */
/** @import { CallEntry, Details, Feed } from "../feeds/types.js" */

const INHERITED_FOLD = -1;
const NO_ENTRY = -2;
const DETAILS_KEPT = 3000;

export class Conversation {
  list = new WindowedList((key) => this.#create(key));
  /** @type {CallEntry[]} */
  shownCalls = [];
  /** @type {number | null} */
  current = null;
  query = "";
  /** @type {Map<number, string>} the matching line of each entry that holds the searched text */
  hits = new Map();
  cursor = new HitCursor();
  /** @type {Map<number, Memory>} */
  #memories = new Map();
  /** @type {number | null} a linked call, until the searched text has been shown in it */
  #sought = null;
  showsInherited = false;
  allOpen = false;
  /** @type {Set<number>} rows that differ from `allOpen` */
  #toggled = new Set();
  /** @type {Map<number, {details?: Details, stale: boolean}>} */
  #details = new Map();
  /** @type {() => void} */
  #refilter = () => {};
  #onHit;

  /**
   * @param {Store} store
   * @param {Feed} feed
   * @param {Say} say
   * @param {() => void} onHit hears that the place among the hits, or their number, has changed
   */
  constructor(store, feed, say, onHit) {
    this.#onHit = onHit;
    this.store = store;
    this.feed = feed;
    this.say = say;
    this.list.element.setAttribute("aria-label", say("Conversation"));
  }

  /**
   * @param {Route} route
   * @param {Search} search
   */
  show(route, search) {
    this.#refilter = () => this.show(route, search);
    const { found } = search;
    if (route.q !== this.query) this.cursor.reset();
    [this.query, this.hits, this.cursor.searchedCounts] = [route.q, found, search.counts];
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
    // Prompts and answers have no server, tool or state, so only a search alone finds them.
    const isSearchAlone = filtered && !isFiltered({ ...route, q: "" });
    const matched = isSearchAlone
      ? ordered.filter((entry) => (entry.role ? found.has(entry.at) : isFound(entry)))
      : matching;
    const entries = filtered ? matched : folded ? ordered.filter((entry) => !entry.inherited) : ordered;
    const keys = entries.map((entry) => entry.at);
    this.cursor.entries = route.q ? keys : [];
    if (hasInherited) keys.unshift(INHERITED_FOLD);
    this.list.show(keys);
    this.#showSought();
  }

  /** For a log that was replaced: its positions mean other things now. */
  reset() {
    this.#details.clear();
    this.#toggled.clear();
    this.#memories.clear();
    this.cursor.reset();
    this.list.clear();
  }

  /** @param {number} at */
  memoryOf(at) {
    const memory = this.#memories.get(at) ?? newMemory();
    this.#memories.set(at, memory);
    return memory;
  }

  /** What is open and where the reader is, as JSON values. */
  get place() {
    const used = [...this.#memories].filter(([, memory]) => isWorthKeeping(memory));
    const cards = used.map(([at, memory]) => ({ at, memory: memoryToJson(memory) }));
    const { allOpen, showsInherited } = this;
    const hit = this.cursor.place && { ...this.cursor.place, query: this.query };
    return { toggled: [...this.#toggled], allOpen, showsInherited, cards, top: this.list.place, hit };
  }

  /** @param {Conversation["place"]} place */
  returnTo({ toggled, allOpen, showsInherited, cards, top, hit }) {
    [this.#toggled, this.allOpen, this.showsInherited] = [new Set(toggled), allOpen, showsInherited];
    for (const { at, memory } of cards) Object.assign(this.memoryOf(at), memoryFromJson(memory));
    if (hit?.query === this.query) [this.cursor.place, this.current] = [hit, hit.at];
    this.#refilter();
    this.list.goTo(top);
  }

  /** @param {1 | -1} direction */
  nextHit(direction) {
    if (!this.cursor.entries.length) return;
    const { at, index } = this.cursor.neighbour(direction, this.current);
    const isInThisEntry = at === this.cursor.place?.at && this.list.mounted.has(at);
    if (!this.isOpen(at)) this.toggle(at);
    if (!isInThisEntry) this.list.goTo({ key: at, offset: 0 });
    this.goToHit(at, index);
  }

  /**
   * @param {number} at an entry that is in view
   * @param {number} index among its hits
   */
  goToHit(at, index) {
    this.current = at;
    this.cursor.place = { at, index };
    if (!this.isOpen(at)) this.toggle(at);
    this.list.mounted.get(at)?.seek?.(index);
  }

  /**
   * @param {number} at
   * @param {number} count how many hits it shows, now that it is open
   */
  countHits(at, count) {
    this.cursor.correctCount(at, count);
    this.#onHit();
  }

  /**
   * Opens or closes a call as the reader asks. Under a search, it opens at its first hit.
   * @param {number} at
   */
  activate(at) {
    if (this.query && !this.isOpen(at)) this.goToHit(at, 0);
    else this.toggle(at);
  }

  /**
   * Opens the call of a link, at the searched text if there is one. The search may not have found it yet.
   * @param {number} at
   */
  arriveAt(at) {
    this.jumpTo(at);
    if (this.query || !this.list.mounted.has(at)) this.list.goTo({ key: at, offset: 0 });
    this.#sought = this.query ? at : null;
    this.#showSought();
  }

  #showSought() {
    const at = this.#sought;
    if (at === null || !this.list.mounted.has(at)) return;
    this.#sought = null;
    this.goToHit(at, 0);
  }

  /** Gives the keyboard to the current call, or else to the list. */
  takeFocus() {
    const head = this.list.mounted.get(this.current ?? NO_ENTRY)?.element.querySelector("button");
    (head ?? this.list.element).focus({ preventScroll: true });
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
    this.list.letGo();
    // The head of a long card stays in view, and may be clicked from far down in it.
    if (this.isOpen(at) && this.list.firstVisible === at) this.list.reveal(at, "top");
    if (!this.#toggled.delete(at)) this.#toggled.add(at);
    this.list.mounted.get(at)?.update();
  }

  toggleAll() {
    this.list.letGo();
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
