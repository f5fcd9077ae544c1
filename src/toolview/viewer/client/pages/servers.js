// What each server has done and cost over all sessions: a few findings, a table, and the calls of each day.

import { element, link } from "../../../render/browser/dom.js";
import { callHref } from "../route.js";
import { dayChart } from "./day_chart.js";
import { ServerTable } from "./server_table.js";

/** @import { Say } from "../../../render/browser/phrases.js" */
/** @import { Day } from "./day_chart.js" */
/** @import { Overview } from "./overviews.js" */
/** @import { ServerUsage } from "./server_table.js" */

/** @typedef {{text: string, session?: string, at?: number}} Finding */

/**
 * @param {unknown} _route
 * @param {Say} say
 * @returns {Overview}
 */
export function serversPage(_route, say) {
  /** @param {{days: Day[], servers: ServerUsage[], findings: Finding[]}} answer */
  const draw = ({ days, servers, findings }) => {
    if (!servers.length) return [element("p", "tv-quiet", say("No session has a call yet."))];
    const items = findings.map(({ text, session, at = 0 }) =>
      element("li", "", session ? link("", text, callHref(session, at)) : text),
    );
    const drawn = [element("ul", "tv-findings", ...items), new ServerTable(servers, say).element];
    return days.length ? [...drawn, dayChart(days, say)] : drawn;
  };
  return { title: say("Servers"), path: "health", draw };
}
