// The viewer's server, as a feed.

/** @import { Details, Feed, Listed, Listing } from "./types.js" */

const RETRY_MS = 1000;
const MAX_POSITIONS_IN_URL = 300;

/**
 * @param {string} path
 * @param {Record<string, string | number>} [query]
 * @param {AbortSignal} [signal]
 */
export async function ask(path, query = {}, signal) {
  const token = new URLSearchParams(location.search).get("token") ?? "";
  const texts = Object.entries({ ...query, token }).map(([key, value]) => [key, String(value)]);
  const response = await fetch(`api/${path}?${new URLSearchParams(texts)}`, { signal });
  if (!response.ok) throw new Error(String(response.status));
  return response.json();
}

/** @returns {Promise<Listed[]>} */
export const listSessions = () => ask("sessions");

/** @implements {Feed} */
export class LiveFeed {
  #path;
  #lang;
  /** @type {{positions: Set<number>, answer: Promise<Record<number, Details>>} | null} */
  #batch = null;

  /**
   * @param {string} key
   * @param {string} lang
   */
  constructor(key, lang) {
    this.#path = `sessions/${encodeURIComponent(key)}`;
    this.#lang = lang;
  }

  /** @type {Feed["follow"]} */
  follow(onListing, onTrouble) {
    const stop = new AbortController();
    const poll = async () => {
      for (let since = ""; !stop.signal.aborted; ) {
        try {
          /** @type {Listing | null} */
          const listing = await ask(`${this.#path}/changes`, { since }, stop.signal);
          since = listing?.version ?? since;
          onTrouble(null);
          if (listing) onListing(listing);
        } catch (error) {
          if (stop.signal.aborted) return;
          onTrouble(/** @type {Error} */ (error).message);
          // Without its last part the version matches none, so the server answers at once.
          since = since.replace(/\d+$/, "0");
          await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        }
      }
    };
    poll();
    return () => stop.abort();
  }

  /**
   * Rows that appear together share a request.
   * @param {number} at
   */
  async details(at) {
    if (!this.#batch) {
      const positions = new Set();
      const answer = Promise.resolve().then(() => {
        this.#batch = null;
        return ask(`${this.#path}/details`, { at: [...positions].join(), lang: this.#lang });
      });
      this.#batch = { positions, answer };
    }
    this.#batch.positions.add(at);
    return (await this.#batch.answer)[at];
  }

  /** @type {Feed["draw"]} */
  draw(at, limit) {
    return ask(`${this.#path}/body`, { at, limit, lang: this.#lang });
  }

  /** @param {number} at */
  sources(at) {
    return ask(`${this.#path}/sources`, { at });
  }

  /** @param {number} at */
  tables(at) {
    return ask(`${this.#path}/tables`, { at, lang: this.#lang });
  }

  /** @param {number} number */
  markdown(number) {
    return ask(`${this.#path}/markdown`, { number });
  }

  /** @type {Feed["tokens"]} */
  async *tokens(start) {
    for (let from = start; from !== null; ) {
      const step = await ask(`${this.#path}/tokens`, { from });
      yield step.tokens;
      from = step.next;
    }
  }

  /** @type {Feed["search"]} */
  async *search({ q, suspect }, among = []) {
    const at = among.length > MAX_POSITIONS_IN_URL ? "" : among.join();
    /** @type {number | null} */
    let from = 0;
    while (from !== null) {
      /** @type {{hits: [number, string][], counts: number[], next: number | null}} */
      const step = await ask(`${this.#path}/hits`, { q, at, from, suspect: suspect ? "yes" : "" });
      yield step.hits.map(([position, line], index) => [position, line, step.counts[index]]);
      from = step.next;
    }
  }
}
