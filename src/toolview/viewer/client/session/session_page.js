// One session's page: it follows the feed and the route, and keeps its parts in step with both.

import { element, fill, redraw } from "../../../render/browser/dom.js";
import { currentRoute, NO_FILTER, navigate } from "../route.js";
import { isReturnVisit } from "../visits.js";
import { Conversation } from "./conversation.js";
import { Heading } from "./heading.js";
import { Arrivals } from "./new_calls_button.js";
import { Notices } from "./notices.js";
import { keepPlace, keptPlace } from "./reading_position.js";
import { Search } from "./search.js";
import { isFiltered, Store } from "./store.js";
import { Timeline } from "./timeline.js";
import { totalsTable } from "./tool_totals.js";
import { Toolbar } from "./toolbar.js";

/** @import { Say } from "../../../render/browser/phrases.js" */
/** @import { Feed, Listed, Listing } from "../feeds/types.js" */

const LONG_SESSION = 2000;
const TIMELINE_DELAY_MS = 300;

export class SessionPage {
  usage = element("div", "");
  #empty = element("p", "tv-empty");
  #store = new Store();
  #route = currentRoute();
  #isReturn = isReturnVisit();
  /** @type {Listing | null} */
  #listing = null;
  /** @type {string | null} */
  #trouble = null;
  /** @type {Listed[]} */
  #sessions = [];
  /** @type {Map<string, {key: number, offset: number}>} where the reader was under each filter */
  #places = new Map();
  /** @type {1 | -1 | null} */
  #wantedHit = null;
  #timelineDue = 0;
  #feed;
  #say;
  #search;
  #timeline;
  #notices;
  #arrivals;
  #stop;

  /**
   * @param {Feed} feed
   * @param {Say} say
   */
  constructor(feed, say) {
    this.#feed = feed;
    this.#say = say;
    this.#search = new Search(this.#route, feed, () => this.#draw());
    this.heading = new Heading(say);
    this.conversation = new Conversation(this.#store, feed, say, () => this.#draw());
    this.toolbar = new Toolbar(say, () => this.toggleAll());
    this.#timeline = new Timeline(feed, say, (at) => this.#jump(at));
    this.#notices = new Notices(say);
    this.#arrivals = new Arrivals(this.conversation.list, say);
    this.parts = [
      this.#timeline.element,
      this.toolbar.element,
      this.#notices.element,
      this.#empty,
      this.conversation.list.element,
      this.#arrivals.element,
    ];
    this.#draw();
    this.#stop = feed.follow(this.#take.bind(this), this.#setTrouble.bind(this));
  }

  /** Notes where the reader is, for a reload or a way back. */
  remember() {
    if (!this.#listing) return;
    const { session, call, server, tool, state, q } = this.#route;
    const filter = { server, tool, state, q };
    keepPlace(session, { call, filter, underFilters: [...this.#places], ...this.conversation.place });
  }

  /** @param {Listed[]} sessions */
  learnOf(sessions) {
    this.#sessions = sessions;
    this.heading.draw(this.#listing, sessions);
  }

  /** @param {1 | -1} direction */
  nextHit(direction) {
    this.#wantedHit = direction;
    this.#draw();
  }

  /** Enter may come before the typed text has been searched for, and then waits for its first hit. */
  #goToWantedHit() {
    const isSearched = this.toolbar.search.value === this.#route.q;
    const isAnswered = this.#search.found.size > 0 || !this.#search.isRunning;
    if (!this.#wantedHit || !isSearched || !isAnswered) return;
    const direction = this.#wantedHit;
    this.#wantedHit = null;
    this.conversation.nextHit(direction);
  }

  dispose() {
    this.remember();
    this.#stop();
    this.#search.stop();
    this.conversation.list.dispose();
  }

  toggleAll() {
    this.conversation.toggleAll();
    this.#draw();
  }

  followRoute() {
    const [before, route] = [this.#route, currentRoute()];
    this.#route = route;
    if (!this.#search.answers(route)) this.#searchAgain();
    if (before.q !== route.q) this.conversation.current = null;
    const [left, entered] = [before, route].map((each) => JSON.stringify({ ...each, call: "" }));
    if (left === entered) this.#draw();
    else this.#changeFilter(left, entered);
    if (route.call) this.conversation.jumpTo(Number(route.call));
  }

  /**
   * @param {string} left
   * @param {string} entered
   */
  #changeFilter(left, entered) {
    const { list } = this.conversation;
    this.#places.set(left, list.place);
    list.letGo();
    list.element.scrollTop = 0;
    this.#draw();
    const place = this.#places.get(entered);
    if (place) list.goTo(place);
  }

  /** @param {number} at */
  #jump(at) {
    const shown = this.conversation.shownCalls.some((call) => call.at === at);
    if (shown) this.conversation.jumpTo(at);
    navigate({ ...(shown ? {} : NO_FILTER), call: String(at) }, true);
  }

  /** @param {Listing} listing */
  #take(listing) {
    const isFirst = this.#listing === null;
    const { list } = this.conversation;
    const following = list.atEnd && !listing.whole;
    this.#listing = listing;
    if (listing.whole) this.conversation.reset();
    else this.#notices.noteWriting();
    const changed = this.#store.apply(listing);
    this.conversation.outdate(changed);
    this.#timeline.tokens.outdate(changed);
    if (listing.whole) this.#searchAgain();
    else if (changed.length) this.#search.run(changed);
    if (following) list.stayAtEnd();
    this.#draw();
    if (listing.whole) this.#arrivals.count(this.#store.calls.length, true);
    if (isFirst) this.#arrive();
  }

  #arrive() {
    const { session, call } = this.#route;
    const place = keptPlace(session);
    if (place) this.conversation.returnTo(place);
    this.#places = new Map(place?.underFilters);
    // After Back or a reload, the reader may have scrolled on from the linked call.
    const hasSeenTheCall = this.#isReturn && call === place?.call;
    if (call && !hasSeenTheCall) this.conversation.arriveAt(Number(call));
    this.#draw();
  }

  /** @param {string | null} trouble */
  #setTrouble(trouble) {
    if (trouble === this.#trouble) return;
    this.#trouble = trouble;
    if (!trouble) this.#searchAgain();
    this.#draw();
  }

  #searchAgain() {
    this.#search.stop();
    this.#search = new Search(this.#route, this.#feed, () => this.#draw());
    if (this.#listing) this.#search.run();
  }

  #draw() {
    const [route, listing] = [this.#route, this.#listing];
    const { calls, entries } = this.#store;
    const { conversation } = this;
    conversation.show(route, this.#search);
    this.#goToWantedHit();
    const servers = listing?.totals ?? [];
    this.toolbar.draw(servers, route, { count: this.#count(), allOpen: conversation.allOpen });
    this.#drawTimeline();
    redraw(this.usage, calls.length + servers.length > 0 && totalsTable(servers, route, this.#say));
    this.heading.draw(listing, this.#sessions);
    const lacksLinkedCall = Boolean(listing && route.call) && !entries.has(Number(route.call));
    this.#notices.draw({ listing, trouble: this.#trouble, lacksLinkedCall });
    fill(this.#empty, listing && !this.#search.isRunning && this.#whyEmpty());
    this.#arrivals.count(calls.length, isFiltered(route));
  }

  #whyEmpty() {
    const say = this.#say;
    const { shownCalls, cursor } = this.conversation;
    if (this.#search.hasFailed) return say("The search did not finish.");
    if (isFiltered(this.#route))
      return !shownCalls.length && !cursor.entries.length && say("No call matches.");
    if (this.#store.entries.size) return null;
    if (this.#listing?.export?.filtered) return say("No call matches.");
    return say("Nothing has happened in this session yet.");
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
    const say = this.#say;
    const n = this.#store.calls.length;
    if (!this.#listing) return this.#trouble ? "" : say("Reading the log…");
    if (this.#search.isRunning) return say("Searching…");
    if (!isFiltered(this.#route)) return say("{n} call|{n} calls", { n });
    const { progress } = this.conversation.cursor;
    if (progress) return say("{shown} of {all}", progress);
    return say("{shown} of {n} calls", { shown: this.conversation.shownCalls.length, n });
  }
}
