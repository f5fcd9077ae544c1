// The button that counts the calls which came while the reader was away from the end.

import { button, fill } from "../../../render/browser/dom.js";

/** @import { Say } from "../../../render/browser/phrases.js" */
/** @import { WindowedList } from "./virtual_list.js" */

export class Arrivals {
  element = button("tv-new-calls", "", () => this.#goToEnd());
  #calls = 0;
  #seen = 0;
  #list;
  #say;

  /**
   * @param {WindowedList} list
   * @param {Say} say
   */
  constructor(list, say) {
    this.#list = list;
    this.#say = say;
    list.element.addEventListener("scroll", () => this.#draw());
  }

  /**
   * @param {number} calls how many the session has now
   * @param {boolean} areAllSeen
   */
  count(calls, areAllSeen) {
    this.#calls = calls;
    if (areAllSeen) this.#seen = calls;
    this.#draw();
  }

  #goToEnd() {
    this.#list.stayAtEnd();
    this.#list.element.focus();
    this.#draw();
  }

  #draw() {
    if (this.#list.atEnd) this.#seen = this.#calls;
    const n = this.#calls - this.#seen;
    this.element.hidden = n <= 0;
    fill(this.element, this.#say("{n} new call|{n} new calls", { n }));
  }
}
