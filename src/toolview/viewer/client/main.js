// The page's frame. It chooses the session from the route, and the feed from where the page is.

import { button, element, fill } from "../../render/browser/dom.js";
import { speaker } from "../../render/browser/phrases.js";
import { handleKey, keyHelp } from "./keys.js";
import { LiveFeed, listSessions } from "./live.js";
import { isExport, PackedFeed } from "./packed.js";
import { currentRoute, navigate } from "./route.js";
import { SessionPage } from "./session.js";
import { SessionList } from "./sessions.js";

/** @import { Listed } from "./types.js" */

const RELIST_MS = 3000;

const languageOf = () => ((currentRoute().lang || navigator.language).startsWith("zh") ? "zh-CN" : "en");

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
  #key = "";

  start() {
    document.documentElement.lang = this.#lang;
    this.#side.ariaLabel = this.#say("Overview");
    document.body.append(element("div", "tv-frame", this.#side, this.#stage));
    addEventListener("hashchange", () => this.#followRoute());
    addEventListener("keydown", (event) => this.#page && handleKey(event, this.#page));
    if (isExport()) return this.#open(new SessionPage(new PackedFeed(this.#lang), this.#say));
    this.#followRoute();
    this.#keepListing();
  }

  #followRoute() {
    if (languageOf() !== this.#lang) return location.reload();
    const { session } = currentRoute();
    document.body.classList.remove("tv-side-open");
    if (isExport() || session === this.#key) return this.#page?.followRoute();
    this.#key = session;
    this.#list.draw(this.#sessions, session);
    if (session) this.#open(new SessionPage(new LiveFeed(session, this.#lang), this.#say));
  }

  async #keepListing() {
    // A lost connection is the session page's to report.
    this.#sessions = await listSessions().catch(() => this.#sessions);
    this.#list.draw(this.#sessions, this.#key);
    const newest = this.#sessions.find(({ parent }) => !parent) ?? this.#sessions[0];
    const waiting = this.#say("No session yet. This page shows the first one as soon as it starts.");
    if (!this.#key && newest) navigate({ session: newest.key, call: currentRoute().call }, true);
    else if (!this.#page) fill(this.#stage, element("main", "tv-empty", waiting));
    setTimeout(() => this.#keepListing(), this.#page ? RELIST_MS : RELIST_MS / 6);
  }

  /** @param {SessionPage} page */
  #open(page) {
    const say = this.#say;
    this.#page?.dispose();
    this.#page = page;
    const other = this.#lang === "en" ? ["中文", "zh"] : ["English", "en"];
    const language = button("tv-action", other[0], () => navigate({ lang: other[1] }));
    const overview = button("tv-action tv-narrow", say("Overview"), () =>
      document.body.classList.toggle("tv-side-open"),
    );
    const tools = element("section", "tv-tools", element("h2", "", say("Tools")), page.usage);
    fill(
      this.#side,
      element("div", "tv-brand", "toolview"),
      tools,
      !isExport() && this.#list.element,
      keyHelp(say),
    );
    fill(
      this.#stage,
      element("header", "tv-top", element("div", "", page.title, page.facts), overview, language),
      ...page.parts,
    );
    // So that the arrow keys and Page Down scroll it at once.
    page.conversation.list.element.focus();
  }
}

new Frame().start();
