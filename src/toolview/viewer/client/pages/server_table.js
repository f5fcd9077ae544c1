// One line a server, in the order of any column. A server opens to show its tools.

import { button, element, fill, icon, link } from "../../../render/browser/dom.js";
import { durationText, estimateText } from "../../../render/browser/row_labels.js";
import { hrefWith, NO_FILTER } from "../route.js";
import { groupLabel, UNKNOWN_TOOL } from "../tool_groups.js";

/** @import { Child } from "../../../render/browser/dom.js" */
/** @import { Say } from "../../../render/browser/phrases.js" */

/**
 * @typedef {object} Usage
 * @property {string} group
 * @property {string | null} server
 * @property {string | null} tool
 * @property {number | null} offeredTools
 * @property {number} called
 * @property {number} failed
 * @property {number | null} durationMs
 * @property {number | null} p95Ms
 * @property {number | null} definitionTokens
 * @property {number | null} resultTokens
 * @property {boolean} definitionTokensAtLeast
 * @property {boolean} resultTokensAtLeast
 * @property {string | null} lastUsed
 * @property {Usage[]} [tools] a server has them
 *
 * @typedef {Usage & {tools: Usage[]}} ServerUsage
 *
 * @typedef {object} Column
 * @property {string} title
 * @property {string} [meaning]
 * @property {string} [look] a class that says on how narrow a page it is left out
 * @property {(usage: Usage) => string | number | null} key
 * @property {(usage: Usage) => Child} cell
 */

/** These outlast the page, so that Back from a server's calls finds the table as it was. */
const arrangement = { column: -1, direction: -1, open: new Set() };

export class ServerTable {
  element;
  #table = element("table", "tv-report tv-health");
  #servers;
  #columns;
  #say;

  /**
   * @param {ServerUsage[]} servers
   * @param {Say} say
   */
  constructor(servers, say) {
    this.#servers = servers;
    this.#say = say;
    this.#columns = columnsOf(servers, say);
    const meanings = this.#columns.map(
      ({ title, meaning, look = "" }) =>
        meaning && element("span", look, element("b", "", title), ` ${meaning} `),
    );
    const hasLowerBounds = servers.some(
      (server) => server.resultTokensAtLeast || server.definitionTokensAtLeast,
    );
    const marks = [
      say("A blank is not in the logs."),
      hasLowerBounds && ` ${say("≥ means at least: the cost of some part is unknown.")}`,
    ];
    const legend = element("p", "tv-quiet tv-legend", ...meanings, ...marks);
    this.element = element("section", "tv-servers", legend, this.#table);
    this.#draw();
  }

  /** @param {string} [focused] the name of the button that was pressed */
  #draw(focused) {
    const head = element("tr", "", ...this.#columns.map((column, at) => this.#heading(column, at)));
    const groups = this.#sorted(this.#servers).map((server) => {
      const tools = arrangement.open.has(server.group) ? this.#sorted(server.tools) : [];
      return element("tbody", "", ...[server, ...tools].map((usage) => this.#row(usage)));
    });
    fill(this.#table, element("thead", "", head), ...groups);
    [...this.#table.querySelectorAll("button")].find(({ name }) => name === focused)?.focus();
  }

  /**
   * What is unknown comes last in both directions.
   * @template {Usage} T
   * @param {T[]} usages
   */
  #sorted(usages) {
    const key = this.#columns[arrangement.column]?.key;
    if (!key) return usages;
    return usages.toSorted((one, other) => {
      const [a, b] = [key(one), key(other)];
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return arrangement.direction * (Number(a > b) - Number(a < b));
    });
  }

  /**
   * @param {Column} column
   * @param {number} at
   */
  #heading({ title, meaning, look = "" }, at) {
    const sorter = button("tv-sorter", title, ({ name }) => {
      const firstDirection = at === 0 ? 1 : -1;
      arrangement.direction = arrangement.column === at ? -arrangement.direction : firstDirection;
      arrangement.column = at;
      this.#draw(name);
    });
    sorter.name = `column ${at}`;
    const heading = element("th", look, sorter);
    const order = arrangement.direction > 0 ? "ascending" : "descending";
    heading.setAttribute("aria-sort", arrangement.column === at ? order : "none");
    if (meaning) heading.title = `${title} ${meaning}`;
    return heading;
  }

  /** @param {Usage} usage */
  #row(usage) {
    const name = usage.tools ? this.#opener(usage) : (usage.tool ?? this.#say("unknown tool"));
    const heading = element("th", usage.tools ? "tv-wide" : "tv-wide tv-of-server", name);
    heading.scope = "row";
    const cells = this.#columns.slice(1).map(({ cell, look = "" }) => element("td", look, cell(usage)));
    return element("tr", usage.called ? "" : "tv-quiet", heading, ...cells);
  }

  /** @param {Usage} server */
  #opener(server) {
    const opener = button("tv-opener", icon("chevron"), ({ name }) => {
      if (!arrangement.open.delete(server.group)) arrangement.open.add(server.group);
      this.#draw(name);
    });
    opener.append(groupLabel(server, this.#say));
    opener.name = `server ${server.group}`;
    opener.ariaExpanded = String(arrangement.open.has(server.group));
    return opener;
  }
}

/**
 * @param {ServerUsage[]} servers
 * @param {Say} say
 * @returns {Column[]}
 */
function columnsOf(servers, say) {
  const allTokens = servers.reduce((sum, { resultTokens }) => sum + (resultTokens ?? 0), 0);
  /** @param {Usage} usage */
  const offered = ({ tools, offeredTools }) => {
    if (!offeredTools) return "";
    return tools ? offeredTools.toLocaleString("en") : say("yes");
  };
  return [
    { title: say("Server"), key: ({ tool, group }) => (tool ?? group).toLowerCase(), cell: () => null },
    {
      title: say("Offered"),
      look: "tv-from-medium",
      meaning: say("counts the tools that the model was told of."),
      key: ({ offeredTools }) => offeredTools,
      cell: offered,
    },
    { title: say("Calls"), key: ({ called }) => called, cell: (usage) => toCalls(usage, "") || "0" },
    { title: say("Failed"), key: ({ failed }) => failed, cell: (usage) => toCalls(usage, "failed") || "0" },
    {
      title: say("Time"),
      look: "tv-from-medium",
      key: ({ durationMs }) => durationMs,
      cell: (usage) => durationText(usage.durationMs),
    },
    {
      title: "p95",
      look: "tv-from-wide",
      meaning: say("is the time within which 95 of 100 calls ended."),
      key: ({ p95Ms }) => p95Ms,
      cell: ({ p95Ms }) => durationText(p95Ms),
    },
    {
      title: say("Definitions"),
      meaning: say("estimates the tokens that a server's offered tools add to each request."),
      key: ({ definitionTokens }) => definitionTokens,
      cell: (usage) => tokensCell(usage.definitionTokens, usage.definitionTokensAtLeast),
    },
    {
      title: say("Results"),
      meaning: say("estimates the tokens that the model received in all."),
      key: ({ resultTokens }) => resultTokens,
      cell: (usage) => tokensCell(usage.resultTokens, usage.resultTokensAtLeast),
    },
    {
      title: say("Share"),
      look: "tv-from-wide",
      key: ({ resultTokens }) => resultTokens,
      cell: ({ resultTokens }) => Boolean(resultTokens) && shareBar((resultTokens ?? 0) / allTokens),
    },
    {
      title: say("Last used"),
      look: "tv-from-wide",
      key: ({ lastUsed }) => lastUsed,
      cell: ({ lastUsed }) =>
        lastUsed &&
        new Date(lastUsed).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" }),
    },
  ];
}

/**
 * Links a count to exactly the calls that it counts.
 * @param {Usage} usage
 * @param {"" | "failed"} state
 */
function toCalls(usage, state) {
  const count = state ? usage.failed : usage.called;
  const tool = usage.tools ? "" : (usage.tool ?? UNKNOWN_TOOL);
  const href = hrefWith({ ...NO_FILTER, page: "find", server: usage.group, tool, state });
  return count > 0 && link(state && "tv-failed", count.toLocaleString("en"), href);
}

/**
 * "At least 0" would say nothing, and so is left blank.
 * @param {number | null} tokens
 * @param {boolean} isLowerBound
 */
function tokensCell(tokens, isLowerBound) {
  return isLowerBound ? estimateText(tokens || null).replace("≈", "≥") : estimateText(tokens);
}

/** @param {number} share */
function shareBar(share) {
  const filled = element("span", "");
  filled.style.width = `${100 * share}%`;
  const percent = share < 0.01 ? "<1%" : `${Math.round(100 * share)}%`;
  return element("span", "tv-share", percent, element("span", "tv-share-bar", filled));
}
