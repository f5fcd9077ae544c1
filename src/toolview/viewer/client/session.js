// One session's page: it follows the feed and the route, and keeps its parts in step with both.

import { button, element, fill, link, redraw } from "../../render/browser/dom.js";
import { Conversation } from "./conversation.js";
import { keepPlace, keptPlace } from "./places.js";
import { currentRoute, NO_FILTER, navigate, sessionHref } from "./route.js";
import { isFiltered, Store, SUSPECT } from "./store.js";
import { Timeline } from "./timeline.js";
import { Toolbar } from "./toolbar.js";
import { usageTable } from "./usage.js";

/** @import { Say } from "../../render/browser/phrases.js" */
/** @import { Feed, Listing, Question } from "./types.js" */

const LONG_SESSION = 2000;
const HALF_WRITTEN_MS = 2000;
const TIMELINE_DELAY_MS = 300;

export class SessionPage {
  title = element("h1", "");
  facts = element("div", "tv-facts");
  usage = element("div", "");
  #notices = element("div", "tv-notices");
  #empty = element("p", "tv-empty");
  #store = new Store();
  #route = currentRoute();
  /** @type {Listing | null} */
  #listing = null;
  /** @type {string | null} */
  #trouble = null;
  /** @type {Question & {found: Map<number, string>, pending: number, hasFailed?: boolean}} */
  #search = { q: "", suspect: false, found: new Map(), pending: 0 };
  #newCalls = button("tv-new-calls", "", () => this.#goToEnd());
  #callsSeen = 0;
  #isBeingWritten = 0;
  /** @type {{id: string | null, key: string}[]} */
  #sessions = [];
  #feed;
  #say;
  #timeline;
  /** @type {Map<string, {key: number, offset: number}>} where the reader was under each filter */
  #places = new Map();
  #timelineDue = 0;
  #stop;

  /**
   * @param {Feed} feed
   * @param {Say} say
   */
  constructor(feed, say) {
    this.#feed = feed;
    this.#say = say;
    this.conversation = new Conversation(this.#store, feed, say);
    this.toolbar = new Toolbar(say, () => this.toggleAll());
    this.#timeline = new Timeline(say, (at) => this.#jump(at));
    this.parts = [
      this.#timeline.element,
      this.toolbar.element,
      this.#notices,
      this.#empty,
      this.conversation.list.element,
      this.#newCalls,
    ];
    this.conversation.list.element.addEventListener("scroll", () => this.#drawNewCalls());
    this.#draw();
    this.#stop = feed.follow(this.#take.bind(this), this.#setTrouble.bind(this));
  }

  /** Notes where the reader is, for a reload or a way back. */
  remember() {
    if (this.#listing) keepPlace(this.#route.session, { call: this.#route.call, ...this.conversation.place });
  }

  /** @param {{id: string | null, key: string}[]} sessions */
  learnOf(sessions) {
    this.#sessions = sessions;
    if (this.#listing?.info.parent) this.#draw();
  }

  /** @param {1 | -1} direction */
  nextHit(direction) {
    this.conversation.nextHit(direction);
    this.#draw();
  }

  #goToEnd() {
    this.conversation.list.stayAtEnd();
    this.conversation.list.element.focus();
    this.#drawNewCalls();
  }

  #drawNewCalls() {
    const { length } = this.#store.calls;
    if (this.conversation.list.atEnd || isFiltered(this.#route)) this.#callsSeen = length;
    const n = length - this.#callsSeen;
    this.#newCalls.hidden = n <= 0;
    fill(this.#newCalls, this.#say("{n} new call|{n} new calls", { n }));
  }

  dispose() {
    this.remember();
    this.#stop();
    this.conversation.list.dispose();
  }

  toggleAll() {
    this.conversation.toggleAll();
    this.#draw();
  }

  followRoute() {
    const [before, route] = [this.#route, currentRoute()];
    this.#route = route;
    if (route.q !== this.#search.q || (route.state === SUSPECT) !== this.#search.suspect) this.#find();
    const [left, entered] = [before, route].map((each) => JSON.stringify({ ...each, call: "" }));
    const { list } = this.conversation;
    this.#places.set(left, list.place);
    if (left !== entered) list.letGo();
    if (left !== entered) list.element.scrollTop = 0;
    if (before.q !== route.q) this.conversation.current = null;
    this.#draw();
    const place = this.#places.get(entered);
    if (left !== entered && place !== undefined) list.goTo(place);
    if (route.call) this.conversation.jumpTo(Number(route.call));
  }

  /** @param {number} at */
  #jump(at) {
    const shown = this.conversation.shownCalls.some((call) => call.at === at);
    if (shown) this.conversation.jumpTo(at);
    navigate({ ...(shown ? {} : NO_FILTER), call: String(at) }, true);
  }

  /** @param {Listing} listing */
  #take(listing) {
    const [first, { list }] = [this.#listing === null, this.conversation];
    const following = list.atEnd && !listing.whole;
    this.#listing = listing;
    if (listing.whole) this.conversation.reset();
    else this.#noteWriting();
    const changed = this.#store.apply(listing);
    this.conversation.outdate(changed);
    if (listing.whole || changed.length) this.#find(listing.whole ? undefined : changed);
    if (following) list.stayAtEnd();
    this.#draw();
    if (listing.whole) this.#callsSeen = this.#store.calls.length;
    this.#drawNewCalls();
    if (first) this.#arrive();
  }

  #arrive() {
    const { session, call } = this.#route;
    const place = keptPlace(session);
    if (place) this.conversation.returnTo(place);
    if (call && call !== place?.call) this.conversation.jumpTo(Number(call));
    this.#draw();
  }

  /** A last line that is incomplete for a moment is only being written. */
  #noteWriting() {
    clearTimeout(this.#isBeingWritten);
    this.#isBeingWritten = window.setTimeout(() => {
      this.#isBeingWritten = 0;
      if (this.#listing?.problems.length) this.#draw();
    }, HALF_WRITTEN_MS);
  }

  /** @param {string | null} trouble */
  #setTrouble(trouble) {
    if (trouble === this.#trouble) return;
    this.#trouble = trouble;
    if (!trouble) this.#find();
    this.#draw();
  }

  /** @param {number[]} [among] only these changed since the last search */
  async #find(among) {
    const question = { q: this.#route.q, suspect: this.#route.state === SUSPECT };
    if (!among) this.#search = { ...question, found: new Map(), pending: 0 };
    const search = this.#search;
    if (!(question.q || question.suspect) || !this.#listing) return;
    search.pending++;
    try {
      for await (const hits of this.#feed.search(question, among)) {
        if (search !== this.#search) break;
        for (const [at, line] of hits) search.found.set(at, line);
        if (hits.length) this.#draw();
      }
    } catch {
      search.hasFailed = true;
    }
    search.pending--;
    if (search === this.#search) this.#draw();
  }

  #draw() {
    const [route, say, { calls }] = [this.#route, this.#say, this.#store];
    const { conversation } = this;
    conversation.show(route, this.#search.found);
    const servers = this.#store.usage();
    this.toolbar.draw(servers, route, { count: this.#count(), allOpen: conversation.allOpen });
    this.#drawTimeline();
    redraw(this.usage, calls.length + servers.length > 0 && usageTable(servers, route, say));
    const info = this.#listing?.info;
    document.title = this.title.textContent = info?.title ?? info?.id ?? "toolview";
    const tokens = this.#listing?.tokens;
    const used =
      (tokens?.input || tokens?.output) && say("Tokens: {input} in ({cached} cached), {output} out", tokens);
    const role = say("A subagent or a fork");
    const parentKey = this.#sessions.find(({ id }) => id === info?.parent)?.key;
    const parent = parentKey ? link("", `${role}: ${say("open its parent")}`, sessionHref(parentKey)) : role;
    redraw(
      this.facts,
      info?.parent && parent,
      info?.parent && " · ",
      [info?.agent, info?.cwd, used].filter(Boolean).join(" · "),
    );
    redraw(this.#notices, ...this.#noticeTexts().map((text) => element("p", "", text)));
    fill(this.#empty, this.#listing && !this.#search.pending && this.#whyEmpty());
    this.#drawNewCalls();
  }

  #whyEmpty() {
    const [say, { shownCalls, shownHits }] = [this.#say, this.conversation];
    if (this.#search.hasFailed) return say("The search did not finish.");
    if (isFiltered(this.#route)) return !shownCalls.length && !shownHits.length && say("No call matches.");
    if (this.#store.entries.size) return null;
    return this.#listing?.export?.filtered
      ? say("No call matches.")
      : say("Nothing has happened in this session yet.");
  }

  /** A long session's strip takes a while to draw, and a new row does not wait for it. */
  #drawTimeline() {
    const draw = () => {
      this.#timelineDue = 0;
      this.#timeline.draw(
        this.#store.calls,
        isFiltered(this.#route) ? new Set(this.conversation.shownCalls) : null,
      );
    };
    if (this.#store.calls.length < LONG_SESSION || this.#timeline.element.hidden) draw();
    else this.#timelineDue ||= window.setTimeout(draw, TIMELINE_DELAY_MS);
  }

  #count() {
    const [say, n] = [this.#say, this.#store.calls.length];
    if (!this.#listing) return this.#trouble ? "" : say("Reading the log…");
    if (this.#search.pending) return say("Searching…");
    if (!isFiltered(this.#route)) return say("{n} call|{n} calls", { n });
    const { shownHits, current } = this.conversation;
    const shown = shownHits.indexOf(current ?? -1) + 1;
    if (shown) return say("{shown} of {all}", { shown, all: shownHits.length });
    return say("{shown} of {n} calls", { shown: this.conversation.shownCalls.length, n });
  }

  #noticeTexts() {
    const say = this.#say;
    const about = this.#listing?.export;
    /** @type {Record<string, string>} */
    const troubles = {
      401: say("toolview was started again. Open the new URL that it printed."),
      404: say("This session is not there."),
      409: say("This log cannot be read."),
    };
    return [
      this.#trouble && (troubles[this.#trouble] ?? say("The connection is lost. Trying again…")),
      this.#listing &&
        this.#route.call &&
        !this.#store.entries.has(Number(this.#route.call)) &&
        say("The linked call is not in this session."),
      about?.filtered && say("Only the calls that match a filter were exported."),
      about?.masked &&
        say("{n} likely secret is masked. Images are not.|{n} likely secrets are masked. Images are not.", {
          n: about.masked,
        }),
      ...(this.#listing?.problems ?? []).filter(
        (text) => !(this.#isBeingWritten && text.endsWith("incomplete")),
      ),
    ].flatMap((text) => (text ? [String(text)] : []));
  }
}
