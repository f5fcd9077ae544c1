// What stands under every card: the wire name, Copy, Raw, and a menu for the rest.

import { copyButton, FEEDBACK_MS } from "./buttons.js";
import { button, element, fill } from "./dom.js";
import { Menu } from "./menu.js";
import { RawPane } from "./raw_pane.js";

/** @import { Host } from "./body.js" */
/** @import { Copyable } from "./buttons.js" */
/** @import { Memory } from "./card_state.js" */
/** @import { MenuItem } from "./menu.js" */
/** @import { Say } from "./phrases.js" */
/** @import { Head } from "./row.js" */

/**
 * @typedef {object} CardActions what the card above offers
 * @property {() => Promise<Copyable>} copy
 * @property {() => Promise<boolean>} canCopy
 * @property {() => MenuItem[]} items
 * @property {() => Promise<unknown>} loadItems after it, `items` may give more
 */

export class Footer {
  #name = element("code", "tv-wire");
  #outcome = element("span", "tv-outcome");
  #buttons = element("span", "tv-buttons");
  #actions = element("span", "tv-actions");
  bar = element("div", "tv-footer", this.#name, this.#actions);
  pane;
  #rawButton = button("tv-action", null, () => this.#toggleRaw());
  #menu;
  #raw;
  #memory;
  #items;
  #card;
  /** @type {Say | null} */
  #say = null;
  #outcomeTimer = 0;

  /**
   * @param {Host} host
   * @param {Memory} memory
   * @param {CardActions} card
   */
  constructor(host, memory, card) {
    this.#memory = memory;
    this.#card = card;
    this.#raw = new RawPane(host);
    this.pane = this.#raw.element;
    this.#items = () => [...card.items(), ...(host.actions?.() ?? [])];
    this.#menu = new Menu(this.#items, (outcome) => this.#report(outcome));
    this.#menu.opener.addEventListener("click", () => this.#completeMenu());
    this.#outcome.ariaLive = "polite";
    fill(this.#actions, this.#outcome, this.#buttons, this.#rawButton, this.#menu.opener, this.#menu.list);
  }

  /**
   * @param {Head} head
   * @param {Say} say
   */
  show(head, say) {
    this.#say = say;
    const answered = head.state !== "running" && head.state !== "preparing";
    fill(this.#name, head.name);
    fill(this.#buttons, answered && copyButton(this.#card.copy, say));
    fill(this.#rawButton, say("Raw"));
    this.#rawButton.title = say("The whole arguments and the whole result");
    this.#menu.setLabel(say("More"));
    this.updateMenu();
    this.#drawRaw();
  }

  async updateCopy() {
    this.#buttons.hidden = !(await this.#card.canCopy().catch(() => true));
  }

  updateMenu() {
    this.#menu.opener.hidden = !this.#items().length;
    this.#menu.refresh();
  }

  /** Opens the raw result and the arguments at the remembered hit, and gives its marks. */
  openRawAtHit() {
    this.#memory.isRawOpen = true;
    return this.#drawRaw();
  }

  async #completeMenu() {
    const count = this.#items().length;
    // An item that needs what failed here says so when it is chosen.
    await this.#card.loadItems().catch(() => {});
    if (this.#items().length !== count) this.updateMenu();
  }

  #toggleRaw() {
    this.#memory.isRawOpen = !this.#memory.isRawOpen;
    this.#drawRaw();
  }

  async #drawRaw() {
    this.#rawButton.ariaPressed = String(this.#memory.isRawOpen);
    if (this.#memory.isRawOpen && this.#say) return this.#raw.open(this.#say, this.#memory.hit);
    this.#raw.close();
    return undefined;
  }

  /** @param {string} outcome */
  #report(outcome) {
    fill(this.#outcome, outcome);
    clearTimeout(this.#outcomeTimer);
    this.#outcomeTimer = window.setTimeout(() => fill(this.#outcome), FEEDBACK_MS);
  }
}
