// The list of sessions.

import { element, link, redraw } from "../../render/browser/dom.js";
import { sessionHref } from "./route.js";

/** @import { Say } from "../../render/browser/phrases.js" */
/** @import { Listed } from "./types.js" */

const LISTED_AT_ONCE = 100;

export class SessionList {
  element = element("nav", "tv-sessions");
  /** @type {Listed[]} */
  #sessions = [];
  #current = "";
  #find = element("input", "tv-search");
  #links = element("ul", "");
  #say;

  /** @param {Say} say */
  constructor(say) {
    this.#say = say;
    this.element.ariaLabel = say("Sessions");
    this.#find.type = "search";
    this.#find.placeholder = this.#find.ariaLabel = say("Find a session");
    this.#find.addEventListener("input", () => this.draw(this.#sessions, this.#current));
    this.element.append(element("h2", "", say("Sessions")), this.#find, this.#links);
  }

  /**
   * @param {Listed[]} sessions
   * @param {string} current
   */
  draw(sessions, current) {
    [this.#sessions, this.#current] = [sessions, current];
    this.#find.hidden = sessions.length < 10;
    const needle = this.#find.value.toLowerCase();
    const matching = withChildrenUnderParents(sessions).filter(({ title, id, cwd, agent }) =>
      [title, id, cwd, agent].join("\n").toLowerCase().includes(needle),
    );
    const more = matching.length - LISTED_AT_ONCE;
    const items = matching.slice(0, LISTED_AT_ONCE).map((session) => this.#item(session));
    redraw(
      this.#links,
      ...items,
      more > 0 && element("li", "tv-quiet", this.#say("{n} more: search to find them", { n: more })),
    );
  }

  /** @param {Listed} session */
  #item({ key, title, id, agent, cwd, parent, modified }) {
    const when = new Date(modified * 1000).toLocaleString(document.documentElement.lang, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const folder = cwd?.split(/[/\\]/).findLast(Boolean);
    const anchor = link("", element("span", "", title ?? id ?? key), sessionHref(key));
    anchor.append(element("span", "tv-quiet", [agent, folder, when].filter(Boolean).join(" · ")));
    if (key === this.#current) anchor.setAttribute("aria-current", "page");
    return element("li", parent ? "tv-nested" : "", anchor);
  }
}

/** @param {Listed[]} sessions */
function withChildrenUnderParents(sessions) {
  const places = new Map(sessions.map(({ id }, index) => [id, index]));
  /** @param {Listed} session */
  const place = ({ id, parent }) =>
    parent && places.has(parent) ? (places.get(parent) ?? 0) + 0.5 : (places.get(id) ?? 0);
  return sessions.toSorted((a, b) => place(a) - place(b));
}
