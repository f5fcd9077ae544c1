// What each server has done and cost over all sessions: a few findings, a table, and the calls of each day.

import { element, link } from "../../../render/browser/dom.js";
import { callHref, hrefWith, NO_FILTER } from "../route.js";
import { dayChart } from "./day_chart.js";
import { ServerTable } from "./server_table.js";

/** @import { Say } from "../../../render/browser/phrases.js" */
/** @import { Day } from "./day_chart.js" */
/** @import { Overview } from "./overviews.js" */
/** @import { ServerUsage } from "./server_table.js" */

/** @typedef {{text: string, session?: string, title?: string | null, at?: number, isWaste?: boolean}} Finding */

/**
 * @param {unknown} _route
 * @param {Say} say
 * @returns {Overview}
 */
export function serversPage(_route, say) {
  /** @param {{days: Day[], servers: ServerUsage[], findings: Finding[]}} answer */
  const draw = ({ days, servers, findings }) => {
    if (!servers.length) return [element("p", "tv-quiet", say("No session has a call yet."))];
    const items = findings.map((finding) => findingItem(finding, say));
    const drawn = [element("ul", "tv-findings", ...items), new ServerTable(servers, say).element];
    return days.length ? [...drawn, dayChart(days, say)] : drawn;
  };
  return { title: say("Servers"), path: "health", draw };
}

/**
 * Waste leads to the summary that lists its calls, and any other finding to its call.
 * @param {Finding} finding
 * @param {Say} say
 */
function findingItem({ text, session, title, at = 0, isWaste }, say) {
  if (!session) return element("li", "", text);
  const name = title ?? say("Conversation");
  const href = isWaste ? hrefWith({ ...NO_FILTER, page: "summary", session }) : callHref(session, at);
  const label = isWaste ? say("The costliest session:") : say("Session:");
  const place = element("span", "tv-finding-place tv-quiet", `${label} `, link("", name, href));
  return element("li", "", text, place);
}
