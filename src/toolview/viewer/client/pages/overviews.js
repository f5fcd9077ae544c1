// The pages that are about many calls. Each asks the server once, and its links lead to the calls.

import { element, fill, link } from "../../../render/browser/dom.js";
import { ask } from "../feeds/live.js";
import { hrefWith, NO_FILTER } from "../route.js";
import { findPage } from "./search_all.js";
import { serversPage } from "./servers.js";
import { summaryPage } from "./summary.js";

/** @import { Say } from "../../../render/browser/phrases.js" */
/** @import { Route } from "../route.js" */

/**
 * @typedef {object} Overview
 * @property {string} title
 * @property {string | null} path what to ask the server for, if anything
 * @property {HTMLElement} [controls]
 * @property {(answer: any, askAgain: AskAgain) => HTMLElement[]} draw
 *
 * @typedef {(more: Record<string, number>) => Promise<void>} AskAgain draws the answer to a wider question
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
  /** @type {AskAgain} */
  const load = (more) =>
    ask(path ?? "", { q, server, tool, state, lang: document.documentElement.lang, ...more }).then(
      (answer) => fill(content, ...draw(answer, load), ...answer.problems.map(notice)),
      () => fill(content, notice(say("Could not load this."))),
    );
  if (path) load({});
  return { title, element: element("main", "tv-overview", controls, content) };
}
