// How each server has done over all sessions, and the calls and failures of each day.

import { element, link } from "../../../render/browser/dom.js";
import { chip } from "../../../render/browser/row.js";
import { durationText } from "../../../render/browser/row_labels.js";
import { hrefWith, NO_FILTER } from "../route.js";

/** @import { Say } from "../../../render/browser/phrases.js" */
/** @import { Overview } from "./overviews.js" */

/**
 * @typedef {{day: string, called: number, failed: number}} Day
 * @typedef {{server: string | null, tool: string | null, called: number, failed: number, sessions: number, p95Ms: number | null, resultBytes: number, lastUsed: string | null}} Health
 */

const FEWEST_DAYS = 14;
const MOST_DAYS = 90;
const DAY_MS = 86_400_000;

/** @param {number} bytes */
function sizeText(bytes) {
  return bytes < 1000 ? `${bytes} B` : `${Math.round(bytes / 1000).toLocaleString("en")} kB`;
}

/**
 * @param {unknown} _route
 * @param {Say} say
 * @returns {Overview}
 */
export function serversPage(_route, say) {
  /** @param {{days: Day[], servers: (Health & {tools: Health[]})[]}} answer */
  const draw = ({ days, servers }) => {
    const titles = [
      say("Server"),
      say("Called"),
      say("Failed"),
      "%",
      "p95",
      say("Results"),
      say("Last used"),
    ];
    const head = element("thead", "", element("tr", "", ...titles.map((title) => element("th", "", title))));
    const groups = servers.map((server) => {
      const used = server.tools.filter(({ called }) => called);
      const unused = server.tools.filter(({ called }) => !called).map(({ tool }) => tool);
      const never = element(
        "td",
        "tv-quiet tv-unused",
        say("Never called: {tools}", { tools: unused.join(", ") }),
      );
      never.colSpan = titles.length;
      const rows = [server, ...used].map((health) => healthRow(health, health === server, say));
      return element("tbody", "", ...rows, unused.length > 0 && element("tr", "", never));
    });
    return [...(days.length ? [dayChart(days, say)] : []), element("table", "tv-health", head, ...groups)];
  };
  return { title: say("Servers"), path: "health", draw };
}

/**
 * @param {Health} health
 * @param {boolean} isServer
 * @param {Say} say
 */
function healthRow({ server, tool, called, failed, p95Ms, resultBytes, lastUsed }, isServer, say) {
  const filter = { ...NO_FILTER, page: "find", server: server ?? "", tool: tool ?? "" };
  const name = isServer ? (server ? chip(server) : say("No server")) : (tool ?? say("unknown tool"));
  /** @type {(label: string | HTMLElement, state: string) => HTMLElement | string} */
  const toCalls = (label, state) =>
    server || tool ? link("", label, hrefWith({ ...filter, state })) : label;
  const cells = [
    called.toLocaleString("en"),
    failed > 0 && element("span", "tv-failed", toCalls(failed.toLocaleString("en"), "failed")),
    failed > 0 && `${Math.round((100 * failed) / called)}%`,
    durationText(p95Ms),
    called > 0 && sizeText(resultBytes),
    lastUsed && new Date(lastUsed).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" }),
  ];
  const heading = element("th", isServer ? "tv-wide" : "tv-wide tv-of-server", toCalls(name, ""));
  return element("tr", "", heading, ...cells.map((cell) => element("td", "", cell)));
}

/**
 * Draws the days up to the last one with a call, also those with none.
 * @param {Day[]} days
 * @param {Say} say
 */
function dayChart(days, say) {
  const known = new Map(days.map((day) => [day.day, day]));
  const last = Date.parse(days[days.length - 1].day);
  const ages = days.map(({ day }) => (last - Date.parse(day)) / DAY_MS).filter((age) => age < MOST_DAYS);
  const length = Math.max(FEWEST_DAYS, ages[0] + 1);
  const shown = Array.from({ length }, (_, at) => {
    const day = new Date(last - (length - 1 - at) * DAY_MS).toISOString().slice(0, 10);
    return known.get(day) ?? { day, called: 0, failed: 0 };
  });
  const most = Math.max(...shown.map(({ called }) => called));
  const bars = shown.map(({ day, called, failed }) => {
    const failures = element("span", "");
    failures.style.height = `${(100 * failed) / (called || 1)}%`;
    const bar = element("span", "tv-bar", failures);
    bar.style.height = `${(100 * called) / most}%`;
    bar.title = say("{day}: {called} called, {failed} failed", { day, called, failed });
    return bar;
  });
  const chart = element("div", "tv-chart", ...bars);
  chart.role = "img";
  chart.ariaLabel = bars.flatMap(({ title }, at) => (shown[at].called ? [title] : [])).join("; ");
  const legend = say("Calls by day, up to {most}. Failures are red.", { most });
  const axis = [shown[0].day, legend, shown[length - 1].day].map((text) => element("span", "", text));
  return element("figure", "", chart, element("figcaption", "tv-quiet", ...axis));
}
