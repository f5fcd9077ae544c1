// The pages that are about many calls. Each asks the server once, and its links lead to the calls.

import { element, fill, link } from "../../../render/browser/dom.js";
import { ask } from "../feeds/live.js";
import { hrefWith, NO_FILTER } from "../route.js";
import { keepInTab, keptInTab, visitName } from "../visits.js";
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

/** @param {string} page */
export const isAboutAllSessions = (page) => page === "find" || page === "health";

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

export class OverviewPage {
  #content = element("div", "");
  #visit = visitName();
  #request = new AbortController();
  /** @type {Record<string, number> | null} how far the drawn answer's question was widened */
  #drawnMore = null;
  #overview;
  #route;
  #say;

  /**
   * @param {Route} route
   * @param {Say} say
   */
  constructor(route, say) {
    this.#route = route;
    this.#say = say;
    this.#overview = OVERVIEWS[route.page](route, say);
    this.title = this.#overview.title;
    this.element = element("main", "tv-overview", this.#overview.controls, this.#content);
    // So that it can be given the keys that scroll.
    this.element.tabIndex = -1;
    if (this.#overview.path) this.#arrive();
  }

  /** Notes where the reader is, for a reload or a way back. */
  remember() {
    if (this.#drawnMore) keepInTab(this.#visit, { more: this.#drawnMore, top: this.element.scrollTop });
  }

  /** The server ends its work on a request whose connection closes. */
  dispose() {
    this.remember();
    this.#request.abort();
  }

  async #arrive() {
    fill(this.#content, quietNotice(this.#say("Reading the log…")));
    const place = keptInTab(this.#visit);
    await this.#load(place?.more ?? {});
    if (place) this.element.scrollTop = place.top;
  }

  /** @type {AskAgain} */
  #load = async (more) => {
    this.#request.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    const { q, server, tool, state } = this.#route;
    const query = { q, server, tool, state, lang: document.documentElement.lang, ...more };
    try {
      const answer = await ask(this.#overview.path ?? "", query, signal);
      fill(this.#content, ...this.#overview.draw(answer, this.#load), ...answer.problems.map(quietNotice));
      this.#drawnMore = more;
    } catch {
      if (!signal.aborted) fill(this.#content, quietNotice(this.#say("Could not load this.")));
    }
  };
}

/** @param {string} text */
const quietNotice = (text) => element("p", "tv-quiet", text);
