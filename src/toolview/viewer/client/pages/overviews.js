// The pages that are about many calls. Each asks the server once, and its links lead to the calls.

import { element, fill, link } from "../../../render/browser/dom.js";
import { ask } from "../feeds/live.js";
import { callHref, hrefWith, NO_FILTER } from "../route.js";
import { findPage } from "./search_all.js";
import { serversPage } from "./servers.js";

/** @import { Say } from "../../../render/browser/phrases.js" */
/** @import { Route } from "../route.js" */

/**
 * @typedef {object} Overview
 * @property {string} title
 * @property {string | null} path what to ask the server for, if anything
 * @property {HTMLElement} [controls]
 * @property {(answer: any) => HTMLElement[]} draw
 *
 * @typedef {{cells: string[], failed: boolean, session?: string, at?: number}} SummaryLine
 */

/** @type {Record<string, (route: Route, say: Say) => Overview>} */
const OVERVIEWS = { find: findPage, health: serversPage, summary: summaryPage };

/** @param {string} page */
export const isOverview = (page) => Object.hasOwn(OVERVIEWS, page);

/**
 * @param {Route} route
 * @param {Say} say
 */
export function overviewLinks(route, say) {
  const pages = [
    ["", say("Conversation")],
    ["summary", say("Summary")],
    ["find", say("Search all")],
    ["health", say("Servers")],
  ];
  const links = pages.map(([page, label]) => {
    const anchor = link("", label, hrefWith({ ...NO_FILTER, page }));
    if (page === route.page) anchor.setAttribute("aria-current", "page");
    return anchor;
  });
  const pagesNav = element("nav", "tv-pages", ...links);
  pagesNav.ariaLabel = say("Pages");
  return pagesNav;
}

/**
 * @param {Route} route
 * @param {Say} say
 */
export function openOverview(route, say) {
  const { title, path, controls, draw } = OVERVIEWS[route.page](route, say);
  const content = element("div", "", path && element("p", "tv-quiet", say("Reading the log…")));
  const { q, server, tool, state } = route;
  const notice = (/** @type {string} */ text) => element("p", "tv-quiet", text);
  if (path) {
    ask(path, { q, server, tool, state, lang: document.documentElement.lang }).then(
      (answer) => fill(content, ...draw(answer), ...answer.problems.map(notice)),
      () => fill(content, notice(say("Could not load this."))),
    );
  }
  return { title, element: element("main", "tv-overview", controls, content) };
}

/**
 * @param {Route} route
 * @param {Say} say
 * @returns {Overview}
 */
function summaryPage(route, say) {
  /** @param {{title: string, longest: number, lines: SummaryLine[], more: boolean}} table */
  const section = ({ title, longest, lines, more }) =>
    element(
      "section",
      "",
      element("h2", "", title),
      lines.length > 0 && element("table", "", ...lines.map((line) => summaryRow(line, longest))),
      more && element("p", "tv-quiet", say("Only the first {n} are shown.", { n: lines.length })),
    );
  const limit = say("Only the edits that calls recorded are known. A command may have changed more.");
  return {
    title: say("Summary"),
    path: route.session && `sessions/${encodeURIComponent(route.session)}/summary`,
    draw: ({ title, tables }) => [
      element("p", "", title),
      ...tables.map(section),
      element("p", "tv-quiet", limit),
    ],
  };
}

/**
 * @param {SummaryLine} line
 * @param {number} longest
 */
function summaryRow({ cells, failed, session, at = 0 }, longest) {
  const drawn = cells.map((text, column) => {
    if (column === longest)
      return element("td", "tv-wide", session ? link("", text, callHref(session, at)) : text);
    return element("td", failed && column > longest ? "tv-failed" : "tv-quiet", text);
  });
  return element("tr", "", ...drawn);
}
