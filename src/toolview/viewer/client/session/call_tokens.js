// The tokens of each call's result. They take a pass over the log, and so are asked for only when wanted.

/** @import { Feed } from "../feeds/types.js" */

export class CallTokens {
  /** @type {Map<number, {tokens: number | null, lacksAPart: boolean}>} */
  known = new Map();
  isLoading = false;
  /** The first position whose estimate is missing or may have changed. */
  #staleFrom = 0;
  #feed;
  #onProgress;

  /**
   * @param {Feed} feed
   * @param {() => void} onProgress
   */
  constructor(feed, onProgress) {
    this.#feed = feed;
    this.#onProgress = onProgress;
  }

  /** @param {number[]} positions */
  outdate(positions) {
    for (const at of positions) this.#staleFrom = Math.min(this.#staleFrom, at);
  }

  async load() {
    if (this.isLoading || this.#staleFrom === Infinity) return;
    const from = this.#staleFrom;
    [this.isLoading, this.#staleFrom] = [true, Infinity];
    try {
      for await (const step of this.#feed.tokens(from)) {
        for (const [at, tokens, lacksAPart] of step) this.known.set(at, { tokens, lacksAPart });
        this.#onProgress();
      }
    } catch {
      // The page reports a lost connection. The next change of the log asks again.
      this.outdate([from]);
      this.isLoading = false;
      return;
    }
    this.isLoading = false;
    this.#onProgress();
  }
}
