// A session's small rows, and what follows from them: their order, and filters.

import { UNKNOWN_TOOL } from "../tool_groups.js";

/** @import { Route } from "../route.js" */
/** @import { CallEntry, Entry, Listing, Tool } from "../feeds/types.js" */

// In a link, this stands for all the calls that have no server, built-in or not.
const WITHOUT_A_SERVER = "(none)";
export const SUSPECT = "suspect";

export class Store {
  /** @type {Map<number, Entry>} */
  entries = new Map();
  /** @type {Map<string, Tool>} */
  tools = new Map();
  /** @type {CallEntry[]} in reading order */
  calls = [];
  /** @type {Entry[]} with sub-calls under their parent */
  ordered = [];

  /**
   * @param {Listing} listing
   * @returns {number[]} the positions that it changed
   */
  apply(listing) {
    if (listing.whole) {
      this.entries.clear();
      this.tools.clear();
      [this.ordered, this.calls] = [[], []];
    }
    const tools = listing.tools.map((fields) => this.#learnTool(fields));
    let inOrder = true;
    for (const [at, inherited, what, state, failed, ms, parent] of listing.entries) {
      const known = this.entries.get(at);
      /** @type {Entry} */
      const entry = state
        ? { at, inherited, tool: tools[what], state, failed, ms, parent }
        : { at, inherited, role: what };
      if (known) Object.assign(known, entry);
      else inOrder = this.#append(entry) && inOrder;
    }
    if (!inOrder) {
      this.ordered = this.#inReadingOrder();
      this.calls = this.ordered.filter((entry) => !entry.role);
    }
    return listing.entries.map(([at]) => at);
  }

  /** @param {Listing["tools"][number]} fields */
  #learnTool([name, server, tool, offered, group]) {
    const key = JSON.stringify([name, server, tool]);
    const known = Object.assign(this.tools.get(key) ?? {}, { name, server, tool, offered, group });
    this.tools.set(key, known);
    return known;
  }

  /**
   * Says whether the end is the entry's place. It nearly always is, so a long session is seldom reordered.
   * @param {Entry} entry
   */
  #append(entry) {
    const [parent, last] = [this.parentOf(entry), this.ordered.at(-1)];
    this.entries.set(entry.at, entry);
    this.ordered.push(entry);
    if (!entry.role) this.calls.push(entry);
    return !parent || parent === last || (last !== undefined && parent === this.parentOf(last));
  }

  #inReadingOrder() {
    /** @type {Map<number, Entry[]>} */
    const children = new Map();
    const stack = [];
    for (const entry of this.entries.values()) {
      const parent = this.parentOf(entry);
      if (parent) children.get(parent.at)?.push(entry) ?? children.set(parent.at, [entry]);
      else stack.push(entry);
    }
    const ordered = [];
    stack.reverse();
    for (let entry = stack.pop(); entry; entry = stack.pop()) {
      ordered.push(entry);
      for (const child of children.get(entry.at)?.reverse() ?? []) stack.push(child);
    }
    return ordered;
  }

  /** @param {Entry} entry */
  parentOf(entry) {
    return entry.role || entry.parent === null ? undefined : this.entries.get(entry.parent);
  }
}

/** @param {Route} route */
export const isFiltered = ({ server, tool, state, q }) => Boolean(server || tool || state || q);

/**
 * @param {CallEntry} call
 * @param {Route} route
 */
export function passes(call, { server, tool, state }) {
  return (
    (!server || server === call.tool.group || (server === WITHOUT_A_SERVER && call.tool.server === null)) &&
    (!tool || tool === (call.tool.tool ?? UNKNOWN_TOOL) || tool === call.tool.name) &&
    hasState(call, state)
  );
}

/**
 * @param {CallEntry} call
 * @param {string} state
 */
function hasState(call, state) {
  if (state === "failed") return call.failed;
  // Only the call itself tells whether it looks failed, so that is left to the search.
  if (state === "" || state === SUSPECT) return true;
  return state === call.state && !call.failed;
}
