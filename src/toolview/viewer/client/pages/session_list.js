// The list of sessions.

import { element, link, redraw } from "../../../render/browser/dom.js";
import { sessionHref } from "../route.js";
import { SessionCounts } from "./session_counts.js";

/** @import { Say } from "../../../render/browser/phrases.js" */
/** @import { Listed } from "../feeds/types.js" */

const LISTED_AT_ONCE = 100;

export class SessionList {
  element = element("nav", "tv-sessions");
  /** @type {Listed[]} */
  #sessions = [];
  #current = "";
  /** @type {Listed | undefined} */
  #firstMatch;
  #find = element("input", "tv-search");
  #links = element("ul", "");
  #counts = new SessionCounts(() => this.#drawLinks());
  #say;

  /** @param {Say} say */
  constructor(say) {
    this.#say = say;
    this.element.ariaLabel = say("Sessions");
    this.#find.type = "search";
    this.#find.placeholder = this.#find.ariaLabel = say("Find a session");
    this.#find.addEventListener("input", () => this.draw(this.#sessions, this.#current));
    this.#find.addEventListener("keydown", (event) => this.#handleKey(event));
    this.element.append(element("h2", "", say("Sessions")), this.#find, this.#links);
  }

  takeFocus() {
    if (this.#find.hidden) this.#links.querySelector("a")?.focus();
    else this.#find.select();
  }

  /**
   * Enter opens the first match. The open session is listed even when it does not match.
   * @param {KeyboardEvent} event
   */
  #handleKey({ key, isComposing }) {
    const first = this.#firstMatch;
    if (key === "Enter" && !isComposing && first) location.assign(sessionHref(first.key));
  }

  /**
   * @param {Listed[]} sessions
   * @param {string} current
   */
  draw(sessions, current) {
    [this.#sessions, this.#current] = [sessions, current];
    this.#find.hidden = sessions.length < 10;
    this.#counts.load(this.#drawLinks());
  }

  /** Gives the sessions that it has listed. */
  #drawLinks() {
    const [sessions, current] = [this.#sessions, this.#current];
    const words = this.#find.value.toLowerCase().split(/\s+/);
    const all = inGroups(sessions);
    const matching = all.filter((entry) => entry.session.key === current || hasAll(entry, words));
    this.#firstMatch = all.find((entry) => hasAll(entry, words))?.session;
    const listed = matching.filter(({ session }, at) => at < LISTED_AT_ONCE || session.key === current);
    const more = matching.length - listed.length;
    const items = listed.flatMap(({ session, group, isNested }, at) => [
      group !== listed[at - 1]?.group && element("li", "", element("h3", "", group)),
      this.#item(session, isNested),
    ]);
    redraw(
      this.#links,
      ...items,
      more > 0 && element("li", "tv-quiet", this.#say("{n} more: search to find them", { n: more })),
    );
    return listed.map(({ session }) => session);
  }

  /**
   * @param {Listed} session
   * @param {boolean} isNested
   */
  #item(session, isNested) {
    const { key, title, id, agent } = session;
    const anchor = link("", element("span", "", title ?? id ?? key), sessionHref(key));
    const counts = this.#counts.inWords(key, this.#say).flatMap((count) => [" · ", count]);
    anchor.append(element("span", "tv-quiet", `${agent} · ${timeOf(session)}`, ...counts));
    if (key === this.#current) anchor.setAttribute("aria-current", "page");
    return element("li", isNested ? "tv-nested" : "", anchor);
  }
}

/**
 * @param {{session: Listed, group: string}} entry
 * @param {string[]} words in lower case
 */
function hasAll({ session, group }, words) {
  const shown = [group, session.title, session.id, session.cwd, session.agent, timeOf(session)];
  const text = shown.join("\n").toLowerCase();
  return words.every((word) => text.includes(word));
}

/** @type {Map<string, string>} formatting a date is slow, and the list is drawn every few seconds */
const formatted = new Map();

/**
 * @param {Listed} session
 * @param {"dateStyle" | "timeStyle"} part
 */
function timeOf({ modified }, part = "timeStyle") {
  const key = `${part} ${Math.floor(modified / 60)}`;
  const style = { [part]: part === "dateStyle" ? "medium" : "short" };
  const text =
    formatted.get(key) ?? new Date(modified * 1000).toLocaleString(document.documentElement.lang, style);
  formatted.set(key, text);
  return text;
}

/**
 * Groups sessions by project and day, newest first. A subagent stands under its parent, if that is there.
 * @param {Listed[]} sessions
 */
function inGroups(sessions) {
  const byId = new Map(sessions.map((session) => [session.id, session]));
  /** @param {Listed} session */
  const eldest = (session) => {
    const line = new Set([session]);
    for (const each of line)
      if (each.parent && byId.has(each.parent)) line.add(byId.get(each.parent) ?? each);
    return [...line].at(-1) ?? session;
  };
  const families = Map.groupBy(sessions, eldest);
  const groups = Map.groupBy(families.keys(), (head) =>
    [head.cwd?.split(/[/\\]/).findLast(Boolean), timeOf(head, "dateStyle")].filter(Boolean).join(" · "),
  );
  return [...groups].flatMap(([group, heads]) =>
    heads.flatMap((head) => {
      const children = families.get(head)?.filter((session) => session !== head) ?? [];
      return [head, ...children].map((session) => ({ session, group, isNested: session !== head }));
    }),
  );
}
