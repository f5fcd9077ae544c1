import { MCP_PREFIX } from "./names_and_states.js";

/** @import { Slots } from "./types.js" */

export const SEAT = "tool.call.toolview";
// The lowest priority renders. At this one, a plugin that comes later takes the key without an error.
const LAST_RESORT = 1000;

/** One slot entry for each MCP name that nobody else holds. */
export class Claims {
  #slots;
  #view;
  /** @type {Map<string, () => void>} */
  #held = new Map();
  /** @type {Set<string>} */
  #skipped = new Set();
  #unsubscribe;

  /**
   * @param {Slots} slots
   * @param {unknown} view
   */
  constructor(slots, view) {
    this.#slots = slots;
    this.#view = view;
    // A key that its holder gives up is free again.
    this.#unsubscribe = slots.subscribe?.(SEAT, () => {
      for (const name of [...this.#skipped]) this.claim(name);
    });
  }

  /** @param {unknown} name */
  claim(name) {
    if (typeof name !== "string" || !name.startsWith(MCP_PREFIX) || this.#held.has(name)) return;
    if (this.#slots.entries(SEAT).some((entry) => entry.options.key === name)) {
      this.#skipped.add(name);
      return;
    }
    this.#skipped.delete(name);
    this.#held.set(name, this.#slots.register({ name: SEAT, key: name, priority: LAST_RESORT }, this.#view));
  }

  dispose() {
    this.#unsubscribe?.();
    for (const release of this.#held.values()) release();
    this.#held.clear();
  }
}
