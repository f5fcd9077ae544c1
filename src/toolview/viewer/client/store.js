// A session's small rows, and what follows from them: order, filters and totals.

/** @import { Route } from "./route.js" */
/** @import { CallEntry, Entry, Listing, Tool } from "./types.js" */

/** @typedef {{called: number, failed: number, ms: number, offered: number}} Totals */

// Stands for the calls that have no server, where a filter needs a name. No server has this one.
export const NO_SERVER = "(none)";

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
    }
    const tools = listing.tools.map(([name, server, tool, offered]) => {
      const key = JSON.stringify([name, server, tool]);
      const known = Object.assign(this.tools.get(key) ?? {}, { name, server, tool, offered });
      this.tools.set(key, known);
      return known;
    });
    for (const [at, inherited, what, state, failed, ms, parent] of listing.entries) {
      const fields = state ? { tool: tools[what], state, failed, ms, parent } : { role: what };
      this.entries.set(at, Object.assign(this.entries.get(at) ?? {}, { at, inherited, ...fields }));
    }
    this.ordered = this.#inReadingOrder();
    this.calls = this.ordered.filter((entry) => !entry.role);
    return listing.entries.map(([at]) => at);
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
    /** @returns {Totals} */
    const none = () => ({ called: 0, failed: 0, ms: 0, offered: 0 });
    const byTool = new Map(
      [...this.tools.values()].map((tool) => [tool, { ...none(), offered: +tool.offered }]),
    );
    for (const call of this.calls) {
      addTo(byTool.get(call.tool) ?? none(), {
        called: 1,
        failed: +call.failed,
        ms: call.ms ?? 0,
        offered: 0,
      });
    }
    /** @type {Map<string, Totals & {server: string, tools: (Totals & {tool: Tool})[]}>} */
    const servers = new Map();
    for (const [tool, totals] of byTool) {
      const server = tool.server ?? NO_SERVER;
      const group = servers.get(server) ?? { ...none(), server, tools: [] };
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
    (!state || (state === "failed" ? call.failed : state === call.state && !call.failed))
  );
}
