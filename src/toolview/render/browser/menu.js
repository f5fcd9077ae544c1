// A button that opens a list of actions. The list is a popover, so that no card or host clips it.

import { button, element, fill, icon, link } from "./dom.js";

/**
 * @typedef {object} MenuItem
 * @property {string} label
 * @property {string} [hint]
 * @property {string} [href] makes it a link
 * @property {() => Promise<string | undefined> | void} [run] may give a few words on how it went
 */

const MENU_MARGIN_PX = 4;

export class Menu {
  opener = button("tv-action tv-menu-opener", null, () => {});
  list = element("div", "tv-menu");
  #items;
  #report;

  /**
   * @param {() => MenuItem[]} items asked each time that the menu opens
   * @param {(outcome: string) => void} report
   */
  constructor(items, report) {
    this.#items = items;
    this.#report = report;
    Object.assign(this.list, { popover: "auto", role: "menu" });
    Object.assign(this.opener, { popoverTargetElement: this.list, ariaHasPopup: "menu" });
    this.list.addEventListener("beforetoggle", (event) => this.#onToggle(/** @type {ToggleEvent} */ (event)));
    this.list.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {string} label */
  setLabel(label) {
    fill(this.opener, label, icon("chevron"));
    this.list.ariaLabel = label;
  }

  /** Draws the items again, if the menu is open. */
  refresh() {
    if (this.#isOpen) this.#drawItems();
  }

  get #isOpen() {
    return this.list.matches(":popover-open");
  }

  /** @param {ToggleEvent} event */
  #onToggle({ newState }) {
    if (newState !== "open") return;
    this.#drawItems();
    /** @type {HTMLElement | null} */ (this.list.firstElementChild)?.setAttribute("autofocus", "");
    requestAnimationFrame(() => this.#followOpener());
  }

  #drawItems() {
    fill(this.list, ...this.#items().map((item) => this.#control(item)));
  }

  /** @param {MenuItem} item */
  #control({ label, hint, href, run }) {
    const control = href ? link("", label, href) : button("", label, () => {});
    control.role = "menuitem";
    if (hint) control.title = hint;
    control.addEventListener("click", async () => {
      this.list.hidePopover();
      const outcome = await run?.();
      if (outcome) this.#report(outcome);
    });
    return control;
  }

  /** Keeps the list under its button, or above it where there is no room, while the page moves. */
  #followOpener() {
    if (!this.#isOpen) return;
    const { top, right, bottom } = this.opener.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = this.list;
    const fitsBelow = bottom + height + 2 * MENU_MARGIN_PX <= innerHeight;
    const y = fitsBelow ? bottom + MENU_MARGIN_PX : top - height - MENU_MARGIN_PX;
    this.list.style.top = `${Math.max(y, 0)}px`;
    this.list.style.left = `${Math.max(right - width, 0)}px`;
    requestAnimationFrame(() => this.#followOpener());
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === "Tab") return this.list.hidePopover();
    const controls = /** @type {HTMLElement[]} */ ([...this.list.children]);
    const now = controls.indexOf(/** @type {HTMLElement} */ (event.target));
    const next = { ArrowDown: now + 1, ArrowUp: now - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    controls.at(next % controls.length)?.focus();
  }
}
