// One session's page: it follows the feed and the route, and keeps its parts in step with both.

import { element, fill, redraw } from "../../render/browser/dom.js";
import { Conversation } from "./conversation.js";
import { currentRoute, NO_FILTER, navigate } from "./route.js";
import { isFiltered, Store, SUSPECT } from "./store.js";
import { Timeline } from "./timeline.js";
import { Toolbar } from "./toolbar.js";
import { usageTable } from "./usage.js";

/** @import { Say } from "../../render/browser/phrases.js" */
/** @import { Feed, Listing, Question } from "./types.js" */

const LONG_SESSION = 2000;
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
  /** @type {Question & {found: Set<number>, pending: number}} */
  #search = { q: "", suspect: false, found: new Set(), pending: 0 };
  #feed;
  #say;
  #timeline;
  /** @type {Map<string, number>} where the reader was under each filter */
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
    ];
    this.#draw();
    this.#stop = feed.follow(this.#take.bind(this), this.#setTrouble.bind(this));
  }

  dispose() {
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
    this.#places.set(left, list.firstVisible);
    if (left !== entered) list.element.scrollTop = 0;
    this.#draw();
    const place = this.#places.get(entered);
    if (left !== entered && place !== undefined) list.reveal(place, "top");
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
    const changed = this.#store.apply(listing);
    this.conversation.outdate(changed);
    if (listing.whole || changed.length) this.#find(listing.whole ? undefined : changed);
    this.#draw();
    if (following) list.stayAtEnd();
    if (first && this.#route.call) this.conversation.jumpTo(Number(this.#route.call));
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
    if (!among) this.#search = { ...question, found: new Set(), pending: 0 };
    const search = this.#search;
    if (!(question.q || question.suspect) || !this.#listing) return;
    search.pending++;
    for (const at of await this.#feed.search(question, among).catch(() => [])) search.found.add(at);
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
    fill(this.facts, [info?.agent, info?.cwd, used].filter(Boolean).join(" · "));
    redraw(this.#notices, ...this.#noticeTexts().map((text) => element("p", "", text)));
    const nothing = isFiltered(route) ? !conversation.shownCalls.length : !this.#store.entries.size;
    const words = isFiltered(route)
      ? say("No call matches.")
      : say("Nothing has happened in this session yet.");
    fill(this.#empty, nothing && this.#listing && !this.#search.pending && words);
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
      ...(this.#listing?.problems ?? []),
    ].flatMap((text) => (text ? [String(text)] : []));
  }
}
