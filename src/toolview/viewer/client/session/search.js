// The filters that need the calls themselves: a text, and "looks failed". Their hits arrive in steps.

import { SUSPECT } from "./store.js";

/** @import { Route } from "../route.js" */
/** @import { Feed } from "../feeds/types.js" */

export class Search {
  /** @type {Map<number, string>} the matching line of each entry that was found */
  found = new Map();
  /** @type {Map<number, number>} how many hits each of them has */
  counts = new Map();
  hasFailed = false;
  #running = 0;
  #isStopped = false;
  #question;
  #feed;
  #onProgress;

  /**
   * @param {Route} route
   * @param {Feed} feed
   * @param {() => void} onProgress
   */
  constructor(route, feed, onProgress) {
    this.#question = { q: route.q, suspect: route.state === SUSPECT };
    this.#feed = feed;
    this.#onProgress = onProgress;
  }

  get isRunning() {
    return this.#running > 0;
  }

  /** @param {Route} route */
  answers(route) {
    return route.q === this.#question.q && (route.state === SUSPECT) === this.#question.suspect;
  }

  stop() {
    this.#isStopped = true;
  }

  /** @param {number[]} [among] only these changed since the last run */
  async run(among) {
    if (!this.#question.q && !this.#question.suspect) return;
    this.#running++;
    try {
      for await (const hits of this.#feed.search(this.#question, among)) {
        if (this.#isStopped) break;
        for (const [at, line, count] of hits) {
          this.found.set(at, line);
          this.counts.set(at, count);
        }
        if (hits.length) this.#onProgress();
      }
    } catch {
      this.hasFailed = true;
    }
    this.#running--;
    if (!this.#isStopped) this.#onProgress();
  }
}
