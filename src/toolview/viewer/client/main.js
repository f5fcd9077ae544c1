// The page's frame. It chooses the session from the route, and the feed from where the page is.

import { button, element, fill } from "../../render/browser/dom.js";
import { speaker } from "../../render/browser/phrases.js";
import { givenHues } from "../../render/browser/row.js";
import { isExport, PackedFeed } from "./feeds/exported.js";
import { LiveFeed, listSessions } from "./feeds/live.js";
import { isAboutAllSessions, isOverview, OverviewPage, overviewLinks } from "./pages/overviews.js";
import { SessionList } from "./pages/session_list.js";
import { currentRoute, hrefWith, navigate } from "./route.js";
import { handleKey, isShortcut, keyHelp } from "./session/keyboard.js";
import { SessionPage } from "./session/session_page.js";
import { visitName } from "./visits.js";

/** @import { Listed } from "./feeds/types.js" */

const RELIST_MS = 3000;
const SLOWEST_RELIST_MS = 15_000;
// The server looks at every log for each list, so a long list is asked for less often.
const RELIST_MS_A_SESSION = 8;

const languageOf = () => ((currentRoute().lang || navigator.language).startsWith("zh") ? "zh-CN" : "en");

/** A hidden tab asks for nothing until it is shown again. */
async function untilTabIsShown() {
  if (!document.hidden) return;
  await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}

class Frame {
  #lang = languageOf();
  #say = speaker(this.#lang);
  #side = element("aside", "tv-side");
  #stage = element("div", "tv-stage");
  #list = new SessionList(this.#say);
  /** @type {Listed[]} */
  #sessions = [];
  /** @type {SessionPage | null} */
  #page = null;
  /** @type {OverviewPage | null} */
  #overview = null;
  #key = "";

  start() {
    document.documentElement.lang = this.#lang;
    this.#side.ariaLabel = this.#say("Overview");
    document.body.append(element("div", "tv-frame", this.#side, this.#stage));
    addEventListener("hashchange", () => this.#followRoute());
    addEventListener("pagehide", () => (this.#page ?? this.#overview)?.remember());
    addEventListener("keydown", (event) => this.#handleKey(event));
    if (isExport()) return this.#open(new SessionPage(new PackedFeed(this.#lang), this.#say));
    this.#followRoute();
    this.#keepListing();
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    if (event.key === "s" && isShortcut(event) && !isExport()) {
      event.preventDefault();
      document.body.classList.add("tv-side-open");
      this.#list.takeFocus();
    } else if (event.key === "Escape" && this.#side.contains(document.activeElement)) {
      event.preventDefault();
      document.body.classList.remove("tv-side-open");
      this.#page?.conversation.takeFocus();
    } else if (this.#page) handleKey(event, this.#page);
  }

  #followRoute() {
    if (languageOf() !== this.#lang) return location.reload();
    const { session, page } = currentRoute();
    document.body.classList.remove("tv-side-open");
    this.#overview?.dispose();
    this.#overview = null;
    if (!isExport() && isOverview(page)) return this.#openOverview();
    if (isExport() || session === this.#key) return this.#followWithinSession();
    this.#key = session;
    givenHues.clear();
    this.#list.draw(this.#sessions, session);
    if (session) this.#open(new SessionPage(new LiveFeed(session, this.#lang), this.#say));
  }

  #followWithinSession() {
    this.#page?.followRoute();
    visitName();
  }

  async #keepListing() {
    // A lost connection is the session page's to report.
    this.#sessions = await listSessions().catch(() => this.#sessions);
    this.#list.draw(this.#sessions, currentRoute().session);
    this.#page?.learnOf(this.#sessions);
    const newest = this.#sessions.find(({ parent }) => !parent) ?? this.#sessions[0];
    const waiting = this.#say(
      "No session yet. This page shows the first one as soon as it starts. To see a sample, run “toolview view --demo”.",
    );
    const { session, page } = currentRoute();
    if (!session && newest) this.#chooseSession(newest.key);
    else if (!this.#page && !isOverview(page)) fill(this.#stage, element("main", "tv-empty", waiting));
    const forTheirNumber = Math.min(SLOWEST_RELIST_MS, RELIST_MS_A_SESSION * this.#sessions.length);
    const pause = session ? Math.max(RELIST_MS, forTheirNumber) : RELIST_MS / 6;
    setTimeout(() => untilTabIsShown().then(() => this.#keepListing()), pause);
  }

  /**
   * Completes a route that names no session. A page about all sessions is left to go on with its request.
   * @param {string} session
   */
  #chooseSession(session) {
    const { page, call } = currentRoute();
    if (!isAboutAllSessions(page)) return navigate({ session, call }, true);
    history.replaceState(history.state, "", hrefWith({ session }));
    this.#side.querySelector(".tv-pages")?.replaceWith(overviewLinks(currentRoute(), this.#say));
  }

  #openOverview() {
    this.#overview = new OverviewPage(currentRoute(), this.#say);
    const { title, element: main } = this.#overview;
    this.#page?.dispose();
    [this.#page, this.#key, document.title] = [null, "", title];
    this.#list.draw(this.#sessions, currentRoute().session);
    this.#frame([element("h1", "", title)], null, [main]);
    (main.querySelector("input") ?? main).focus();
  }

  /** @param {SessionPage} page */
  #open(page) {
    this.#page?.dispose();
    this.#page = page;
    visitName();
    page.learnOf(this.#sessions);
    const tools = element("section", "tv-tools", element("h2", "", this.#say("Tools")), page.usage);
    this.#frame(page.heading.parts, tools, page.parts);
    // So that the arrow keys and Page Down scroll it at once.
    page.conversation.list.element.focus();
  }

  /**
   * @param {HTMLElement[]} heading
   * @param {HTMLElement | null} tools
   * @param {HTMLElement[]} parts
   */
  #frame(heading, tools, parts) {
    const say = this.#say;
    const other = this.#lang === "en" ? ["中文", "zh"] : ["English", "en"];
    const language = button("tv-action", other[0], () => navigate({ lang: other[1] }));
    const overview = button("tv-action tv-narrow", say("Overview"), () =>
      document.body.classList.toggle("tv-side-open"),
    );
    // An element that is put back has lost its scroll position.
    const { scrollTop } = this.#list.element;
    fill(
      this.#side,
      element("div", "tv-brand", "toolview"),
      !isExport() && overviewLinks(currentRoute(), say),
      tools,
      !isExport() && this.#list.element,
      tools && keyHelp(say, !isExport()),
    );
    this.#list.element.scrollTop = scrollTop;
    fill(
      this.#stage,
      element("header", "tv-top", element("div", "", ...heading), overview, language),
      ...parts,
    );
  }
}

new Frame().start();
