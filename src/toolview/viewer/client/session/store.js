// A session's small rows, and what follows from them: order, filters and totals.

/** @import { Route } from "../route.js" */
/** @import { CallEntry, Entry, Listing, Tool } from "../feeds/types.js" */

/** @typedef {{called: number, failed: number, ms: number, offered: number}} Totals */

// Stands for the calls that have no server, where a filter needs a name. No server has this one.
export const NO_SERVER = "(none)";
export const SUSPECT = "suspect";

/** @returns {Totals} */
const noTotals = () => ({ called: 0, failed: 0, ms: 0, offered: 0 });

export class Store {
  /** @type {Map<number, Entry>} */
  entries = new Map();
  /** @type {Map<string, Tool>} */
  tools = new Map();
  /** @type {CallEntry[]} in reading order */
  calls = [];
  /** @type {Entry[]} with sub-calls under their parent */
  ordered = [];
  /** @type {Map<Tool, Totals>} */
  #totals = new Map();
  /** @type {Map<number, number>} the time of the calls that each script made */
  #timeInside = new Map();

  /**
   * @param {Listing} listing
   * @returns {number[]} the positions that it changed
   */
  apply(listing) {
    if (listing.whole) {
      for (const known of [this.entries, this.tools, this.#totals, this.#timeInside]) known.clear();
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
      if (known) this.#count(known, -1);
      this.#count(entry, 1);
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
  #learnTool([name, server, tool, offered]) {
    const key = JSON.stringify([name, server, tool]);
    const known = Object.assign(this.tools.get(key) ?? {}, { name, server, tool, offered });
    this.tools.set(key, known);
    this.#totals.set(known, { ...(this.#totals.get(known) ?? noTotals()), offered: +offered });
    return known;
  }

  /**
   * @param {Entry} entry
   * @param {1 | -1} sign
   */
  #count(entry, sign) {
    if (entry.role) return;
    this.#addToTotals(entry, sign);
    const parent = this.parentOf(entry);
    if (!parent || parent.role) return;
    // A script's own time is what remains without the calls that it made.
    this.#addToTotals(parent, -1);
    this.#timeInside.set(parent.at, (this.#timeInside.get(parent.at) ?? 0) + sign * (entry.ms ?? 0));
    this.#addToTotals(parent, 1);
  }

  /**
   * @param {CallEntry} call
   * @param {1 | -1} sign
   */
  #addToTotals(call, sign) {
    if (call.inherited) return;
    const ms = Math.max(0, (call.ms ?? 0) - (this.#timeInside.get(call.at) ?? 0));
    const change = { called: sign, failed: sign * +call.failed, ms: sign * ms, offered: 0 };
    addTo(this.#totals.get(call.tool) ?? noTotals(), change);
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

  /** Each server's totals and its tools', with what took longest first. */
  usage() {
    /** @type {Map<string, Totals & {server: string, tools: (Totals & {tool: Tool})[]}>} */
    const servers = new Map();
    for (const [tool, totals] of this.#totals) {
      if (!totals.called && !totals.offered) continue;
      const server = tool.server ?? NO_SERVER;
      const group = servers.get(server) ?? { ...noTotals(), server, tools: [] };
      servers.set(server, group);
      group.tools.push({ ...totals, tool });
      addTo(group, totals);
    }
    /** @type {(a: Totals, b: Totals) => number} */
    const busiest = (a, b) => b.ms - a.ms || b.called - a.called;
    for (const { tools } of servers.values()) {
      tools.sort((a, b) => busiest(a, b) || (a.tool.name ?? "").localeCompare(b.tool.name ?? ""));
    }
    return [...servers.values()].sort((a, b) => busiest(a, b) || a.server.localeCompare(b.server));
  }
}

/**
 * @param {Totals} sum
 * @param {Totals} more
 */
function addTo(sum, more) {
  sum.called += more.called;
  sum.failed += more.failed;
  sum.ms += more.ms;
  sum.offered += more.offered;
}

/** @param {Route} route */
export const isFiltered = ({ server, tool, state, q }) => Boolean(server || tool || state || q);

/**
 * @param {CallEntry} call
 * @param {Route} route
 */
export function passes(call, { server, tool, state }) {
  return (
    (!server || server === (call.tool.server ?? NO_SERVER)) &&
    (!tool || tool === call.tool.tool || tool === call.tool.name) &&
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
