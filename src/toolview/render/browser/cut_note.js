// The one note under a card that says what is missing from it, with the control that loads more.

import { button, fill } from "./dom.js";

/** @import { Say } from "./phrases.js" */

export class CutNote {
  /** @type {HTMLElement | null} */
  #note;
  #drawnRows;
  #unfilteredWords;
  #more;
  #say;

  /**
   * @param {HTMLElement} root
   * @param {(() => unknown) | null} loadMore null where the display can show no more
   * @param {Say} say
   */
  constructor(root, loadMore, say) {
    this.#note = root.querySelector(":scope > .tv-cut");
    this.#drawnRows = this.#note?.querySelector(".tv-drawn-rows");
    this.#unfilteredWords = this.#drawnRows?.textContent;
    this.#more = loadMore && button("tv-action", say("Load more"), loadMore);
    this.#say = say;
    if (this.#more) this.#note?.append(this.#more);
  }

  /**
   * Keeps the count true while the card's table is filtered.
   * @param {number} shown
   * @param {number | null} matching null without a filter
   */
  countRows(shown, matching) {
    if (!this.#note || !this.#drawnRows) return;
    const showsAllMatches = shown === matching;
    this.#note.hidden = showsAllMatches && this.#note.querySelectorAll("span").length === 1;
    if (this.#more) this.#more.hidden = showsAllMatches;
    if (matching === null) return fill(this.#drawnRows, this.#unfilteredWords);
    const words = this.#say("Showing {shown} of {matching} matching rows. Cut by this display.", {
      shown,
      matching,
    });
    fill(this.#drawnRows, !showsAllMatches && `${words} `);
  }
}
