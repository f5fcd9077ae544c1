// The original of a call, under its wire name: the whole arguments and the whole result.

import { copyButton, rawText } from "./buttons.js";
import { element, fill } from "./dom.js";
import { markHits, placesOfHits } from "./search_marks.js";

/** @import { Host } from "./body.js" */
/** @import { HitPlace } from "./hit_places.js" */
/** @import { MarkedHit } from "./search_marks.js" */
/** @import { Say } from "./phrases.js" */

const AFTER_A_HIT = 2000;
const MARKS_BEFORE_A_HIT = 200;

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
   * Draws both texts, with the searched text marked.
   * @param {Say} say
   * @param {HitPlace | null} hit one that must be among what is shown
   * @returns {Promise<MarkedHit | undefined>} its marks
   */
  async open(say, hit) {
    const request = ++this.#request;
    const texts = await this.#load();
    if (request !== this.#request) return;
    if (!texts) {
      fill(this.element, element("div", "tv-note", say("Could not load this.")));
      return;
    }
    const [args, result] = texts;
    const wanted = this.#host.searched?.() ?? "";
    const sections = [rawSection("arguments", args ?? "", wanted, hit, say)];
    if (result !== null) sections.push(rawSection("result", result, wanted, hit, say));
    fill(this.element, ...sections.map(({ drawn }) => drawn));
    const marks = sections.find((section) => section.marks)?.marks;
    if (marks) centreInItsBox(marks[0]);
    return marks;
  }

  #load() {
    return Promise.all([this.#host.source("arguments"), this.#host.source("text")]).catch(() => null);
  }
}

/**
 * @param {"arguments" | "result"} part
 * @param {string} text
 * @param {string} wanted
 * @param {HitPlace | null} hit
 * @param {Say} say
 */
function rawSection(part, text, wanted, hit, say) {
  const [title, copyLabel] = {
    arguments: [say("Arguments"), say("Copy the arguments")],
    result: [say("Raw result"), say("Copy the raw result")],
  }[part];
  const copy = text && copyButton(async () => text, say, copyLabel);
  const heading = element("div", "tv-raw-heading", element("span", "", title), copy);
  const hasTheHit = hit?.part === part;
  const index = hasTheHit ? hit.index : 0;
  const reach = (placesOfHits(text, wanted)[index] ?? 0) + AFTER_A_HIT;
  const drawn = element("div", `tv-raw-${part}`, heading, rawText(text, say, reach));
  const box = drawn.querySelector("pre");
  const skipped = Math.max(0, index - MARKS_BEFORE_A_HIT);
  const marked = box ? markHits(box, wanted, skipped) : [];
  return { drawn, marks: hasTheHit ? marked[index - skipped] : undefined };
}

/**
 * Scrolls the text alone, and leaves the page where it is.
 * @param {HTMLElement} mark
 */
function centreInItsBox(mark) {
  const box = mark.closest("pre");
  if (!box) return;
  box.scrollTop += mark.getBoundingClientRect().top - box.getBoundingClientRect().top - box.clientHeight / 2;
}
