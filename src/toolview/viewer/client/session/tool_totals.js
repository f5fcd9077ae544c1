// The side panel: for each server and tool, what was offered, called and failed, and its time.

import { element, link } from "../../../render/browser/dom.js";
import { durationText } from "../../../render/browser/row_labels.js";
import { hrefWith } from "../route.js";
import { groupLabel, UNKNOWN_TOOL } from "../tool_groups.js";

/** @import { Say } from "../../../render/browser/phrases.js" */
/** @import { Route } from "../route.js" */
/** @import { ServerTotals, Totals } from "../feeds/types.js" */

/**
 * A server's tools show while it is the filter, or where there is no other server.
 * @param {ServerTotals[]} servers
 * @param {Route} route
 * @param {Say} say
 */
export function totalsTable(servers, route, say) {
  const titles = [say("Server"), say("Offered"), say("Calls"), say("Failed"), say("Time")];
  const rows = servers.flatMap((group) => {
    const filter = group.group;
    const chosen = route.server === filter;
    const name = groupLabel(group, say);
    const server = totalsRow(name, group, { server: filter, tool: "" }, chosen && !route.tool);
    const tools = (chosen || servers.length === 1 ? group.tools : []).map((totals) => {
      const tool = totals.tool ?? UNKNOWN_TOOL;
      const row = totalsRow(
        totals.tool ?? say("unknown tool"),
        totals,
        { server: filter, tool },
        route.tool === tool,
      );
      row.className = "tv-of-server";
      return row;
    });
    return [server, ...tools];
  });
  const head = element("tr", "", ...titles.map((title) => element("th", "", title)));
  const hasCatalog = servers.some(({ offered }) => offered);
  return element(
    "table",
    hasCatalog ? "tv-usage" : "tv-usage tv-no-catalog",
    hasCatalog && element("caption", "tv-quiet", say("Offered: the tools that the model was told of.")),
    element("thead", "", head),
    element("tbody", "", ...rows),
  );
}

/**
 * @param {string | HTMLElement} name
 * @param {Totals} totals
 * @param {{server: string, tool: string}} filter
 * @param {boolean} chosen a click then clears the filter
 */
function totalsRow(name, { offered, called, failed, ms }, filter, chosen) {
  const cleared = filter.tool ? { tool: "" } : { server: "" };
  const choose = link("", name, hrefWith(chosen ? { ...cleared, state: "" } : filter));
  if (typeof name === "string") choose.title = name;
  if (chosen) choose.setAttribute("aria-current", "true");
  const failures =
    failed > 0 && link("tv-failed", failed.toLocaleString("en"), hrefWith({ ...filter, state: "failed" }));
  const cells = [
    offered ? offered.toLocaleString("en") : "",
    called.toLocaleString("en"),
    failures,
    ms ? durationText(ms) : "",
  ];
  return element("tr", "", element("th", "", choose), ...cells.map((cell) => element("td", "", cell)));
}
