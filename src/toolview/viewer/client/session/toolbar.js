// Search and filters. They only change the route; the page follows it.

import { button, element, fill, visible } from "../../../render/browser/dom.js";
import { keepingFocus } from "../../../render/browser/focus.js";
import { NO_FILTER, navigate } from "../route.js";
import { groupName } from "../tool_groups.js";
import { isFiltered, SUSPECT } from "./store.js";

/** @import { Say } from "../../../render/browser/phrases.js" */
/** @import { Route } from "../route.js" */
/** @import { ServerTotals } from "../feeds/types.js" */

const TYPING_PAUSE_MS = 200;

export class Toolbar {
  search = element("input", "tv-search");
  #selects;
  #count = element("span", "tv-count");
  #clear;
  #expand;
  #say;
  #query = "";

  /**
   * @param {Say} say
   * @param {() => void} toggleAll
   */
  constructor(say, toggleAll) {
    this.#say = say;
    this.search.type = "search";
    this.search.placeholder = this.search.ariaLabel = say("Search arguments, results and messages");
    let pause = 0;
    this.search.addEventListener("input", () => {
      clearTimeout(pause);
      pause = window.setTimeout(() => {
        this.#query = this.search.value;
        navigate({ q: this.#query }, true);
      }, TYPING_PAUSE_MS);
    });
    this.#selects = {
      server: filterSelect(say("Server"), (server) => ({ server, tool: "" })),
      tool: filterSelect(say("Tool"), (tool) => ({ tool })),
      state: filterSelect(say("State"), (state) => ({ state })),
    };
    this.#count.role = "status";
    this.#clear = button("tv-action", say("Clear filters"), () => navigate(NO_FILTER));
    this.#expand = button("tv-action", "", toggleAll);
    const controls = [this.search, ...Object.values(this.#selects)];
    this.element = element("div", "tv-toolbar", ...controls, this.#count, this.#clear, this.#expand);
  }

  /**
   * @param {ServerTotals[]} servers
   * @param {Route} route
   * @param {{count: string, allOpen: boolean}} list
   */
  draw(servers, route, { count, allOpen }) {
    const say = this.#say;
    if (route.q !== this.#query) this.search.value = this.#query = route.q;
    const used = servers.filter(({ called }) => called);
    const within = used.filter(({ group }) => !route.server || group === route.server);
    const tools = within.flatMap((group) =>
      group.tools.flatMap(({ called, tool }) => (called && tool) || []),
    );
    /** @type {(names: string[]) => [string, string][]} */
    const named = (names) => [...new Set(names)].sort().map((name) => [name, groupName(name, say)]);
    setOptions(this.#selects.server, route.server, [
      ["", say("All servers")],
      ...named(used.map(({ group }) => group)),
    ]);
    setOptions(this.#selects.tool, route.tool, [["", say("All tools")], ...named(tools)]);
    setOptions(this.#selects.state, route.state, [
      ["", say("Any state")],
      ["failed", say("failed")],
      [SUSPECT, say("looks failed")],
      ["ok", say("succeeded")],
      ["running", say("no result yet")],
      ["stopped", say("stopped")],
      ["denied", say("denied")],
    ]);
    if (this.#count.textContent !== count) fill(this.#count, count);
    keepingFocus(this.element, () => this.#clear.toggleAttribute("hidden", !isFiltered(route)));
    fill(this.#expand, allOpen ? say("Collapse all") : say("Expand all"));
  }
}

/**
 * @param {string} label
 * @param {(value: string) => Partial<Route>} change
 */
function filterSelect(label, change) {
  const select = element("select", "");
  select.ariaLabel = label;
  select.addEventListener("change", () => navigate(change(select.value)));
  return select;
}

/**
 * Left alone when nothing changed, so that a growing log does not close an open menu.
 * @param {HTMLSelectElement} select
 * @param {string} chosen
 * @param {[string, string][]} options
 */
function setOptions(select, chosen, options) {
  const all = options.some(([value]) => value === chosen) ? options : [...options, [chosen, chosen]];
  if (all.map(([value]) => value).join() !== [...select.options].map(({ value }) => value).join()) {
    fill(select, ...all.map(([value, label]) => new Option(visible(label), value)));
  }
  if (select.value !== chosen) select.value = chosen;
}
