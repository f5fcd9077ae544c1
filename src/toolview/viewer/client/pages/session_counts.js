// Each listed session's calls, failures and edits. The server counts a few sessions in each answer.

import { element } from "../../../render/browser/dom.js";
import { ask } from "../feeds/live.js";

/** @import { Say } from "../../../render/browser/phrases.js" */
/** @import { Listed } from "../feeds/types.js" */

/** @typedef {{calls: number, failed: number, edits: number}} Counts */

export class SessionCounts {
  /** @type {Map<string, Counts | null>} */
  #known = new Map();
  /** @type {Map<string, number>} when each session was last changed, as far as its counts know */
  #countedAt = new Map();
  #isLoading = false;
  #onProgress;

  /** @param {() => void} onProgress */
  constructor(onProgress) {
    this.#onProgress = onProgress;
  }

  /** @param {Listed[]} sessions */
  async load(sessions) {
    const due = sessions.filter(({ key, modified }) => this.#countedAt.get(key) !== modified);
    if (this.#isLoading || !due.length) return;
    this.#isLoading = true;
    const keys = due.map(({ key }) => key).join();
    for (let more = true; more; ) {
      /** @type {{counts: Record<string, Counts & {modified: number} | null>, more: boolean} | null} */
      const step = await ask("counts", { keys }).catch(() => null);
      for (const { key, modified } of due) {
        const counts = step?.counts[key];
        if (counts === undefined) continue;
        this.#known.set(key, counts);
        this.#countedAt.set(key, counts?.modified ?? modified);
      }
      this.#onProgress();
      more = Boolean(step?.more);
    }
    this.#isLoading = false;
  }

  /**
   * @param {string} key
   * @param {Say} say
   */
  inWords(key, say) {
    const counts = this.#known.get(key);
    if (!counts) return [];
    /** @type {(string | HTMLElement)[]} */
    const words = [say("{n} call|{n} calls", { n: counts.calls })];
    if (counts.failed) words.push(element("span", "tv-failed", say("{n} failed", { n: counts.failed })));
    if (counts.edits) words.push(say("{n} edit|{n} edits", { n: counts.edits }));
    return words;
  }
}
