// The original of a call, under its wire name: the whole arguments and the whole result.

import { copyButton, rawText } from "./buttons.js";
import { element, fill } from "./dom.js";
import { markHits } from "./search_marks.js";

/** @import { Host } from "./body.js" */
/** @import { Say } from "./phrases.js" */

const AFTER_A_HIT = 2000;

export class RawPane {
  element = element("div", "tv-pane");
  #host;
  #request = 0;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  close() {
    this.#request++;
    fill(this.element);
  }

  /**
   * @param {Say} say
   * @param {string} [sought] a text that must be among what is shown
   */
  async open(say, sought = "") {
    const request = ++this.#request;
    const texts = await this.#load();
    if (request !== this.#request) return;
    if (!texts) return fill(this.element, element("div", "tv-note", say("Could not load this.")));
    const [args, result] = texts;
    fill(
      this.element,
      rawSection("arguments", say("Arguments"), say("Copy the arguments"), args ?? "", sought, say),
      result !== null &&
        rawSection("result", say("Raw result"), say("Copy the raw result"), result, sought, say),
    );
  }

  /** @param {string} text */
  async holds(text) {
    return (await this.#load())?.some((source) => placeIn(source ?? "", text) >= 0) ?? false;
  }

  /**
   * Marks a text in the result, or else in the arguments.
   * @param {string} text
   * @returns {HTMLElement | null} the first mark
   */
  mark(text) {
    const marks = [...this.element.querySelectorAll("pre")].map((pre) => markHits(pre, text));
    return marks.filter(Boolean).at(-1) ?? null;
  }

  #load() {
    return Promise.all([this.#host.source("arguments"), this.#host.source("text")]).catch(() => null);
  }
}

/**
 * @param {string} source
 * @param {string} text
 */
const placeIn = (source, text) => source.toLowerCase().indexOf(text.toLowerCase());

/**
 * @param {"arguments" | "result"} part
 * @param {string} title
 * @param {string} copyLabel
 * @param {string} text
 * @param {string} sought
 * @param {Say} say
 */
function rawSection(part, title, copyLabel, text, sought, say) {
  const reach = sought ? placeIn(text, sought) + AFTER_A_HIT : 0;
  const copy = text && copyButton(async () => text, say, copyLabel);
  const heading = element("div", "tv-raw-heading", element("span", "", title), copy);
  return element("div", `tv-raw-${part}`, heading, rawText(text, say, reach));
}
