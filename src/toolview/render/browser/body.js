// An open row: the engine's card, over a footer that always leads to the original.

import { copyButton, foldable, makeZoomable, rawText } from "./controls.js";
import { button, element, fill } from "./dom.js";
import { markFirst } from "./marks.js";
import { copySelectedRows, tableButtons } from "./tables.js";
import { worksheet } from "./worksheet.js";

/** @import { Say } from "./phrases.js" */
/** @import { Head } from "./row.js" */

/**
 * @typedef {object} Drawn
 * @property {string} html escaped by the engine
 * @property {string | null} card
 * @property {boolean} more whether a higher limit would show more
 *
 * @typedef {"arguments" | "text" | "card" | "table"} SourcePart
 *
 * @typedef {object} Memory how far a reader has opened a card
 * @property {number} limit
 * @property {Set<string>} grown
 * @property {Map<string, boolean>} folds whether each is open, by its place in the card
 * @property {SourcePart | null} tab
 *
 * @typedef {object} Host what a surface does for one row
 * @property {() => void} toggle
 * @property {((limit: number) => Promise<Drawn>) | null} draw null where there is no engine
 * @property {(part: SourcePart) => Promise<string | null>} source
 * @property {() => (() => Promise<string>)[]} [images] a loader for each image of the result
 * @property {() => HTMLElement[]} [actions]
 * @property {Memory} [memory] outlives the row, on a surface that drops rows as they scroll away
 */

const FIRST_LINES = 100;
const PATIENCE_MS = 500;
const MOST_LINES_FOR_A_HIT = 1000;
const AFTER_A_HIT = 2000;

/** @returns {Memory} */
export const newMemory = () => ({ limit: FIRST_LINES, grown: new Set(), folds: new Map(), tab: null });

export class Body {
  element = element("div", "tv-body");
  #content = element("div", "tv-content");
  #footer = element("div", "tv-footer");
  #pane = element("div", "tv-pane");
  #host;
  #memory;
  #tableActions = element("span", "tv-table-actions");
  /** @type {string | null} a searched text, until it has been shown */
  #sought = null;
  #firstSort = "";
  #request = 0;
  /** @type {(() => void)[]} */
  #watchers = [];

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#memory = host.memory ?? newMemory();
    this.element.append(this.#content, this.#footer, this.#pane);
    this.#content.addEventListener("copy", copySelectedRows);
    this.#content.addEventListener("toggle", (event) => this.#rememberFold(event), true);
  }

  /**
   * What is there stays until its replacement is ready.
   * @param {Head} head
   * @param {Say} say
   */
  show(head, say) {
    this.#drawFooter(head, say);
    this.#drawPane(say);
    this.#drawCard(head, say);
  }

  /**
   * Draws the card again with a text marked and in view: in the card if it is there, else in the raw result.
   * @param {string} text
   * @param {Head} head
   * @param {Say} say
   */
  seek(text, head, say) {
    this.#sought = text;
    this.#drawCard(head, say);
  }

  dispose() {
    this.#request++;
    this.#unwatch();
    this.element.remove();
  }

  #unwatch() {
    for (const stop of this.#watchers.splice(0)) stop();
  }

  /**
   * @param {Head} head
   * @param {Say} say
   */
  async #drawCard(head, say) {
    const request = ++this.#request;
    const current = () => request === this.#request;
    if (!this.#host.draw) return this.#drawRaw(say, current, null);
    const patience = setTimeout(
      () => this.element.dataset.card || this.#drawRaw(say, current, null),
      PATIENCE_MS,
    );
    const drawn = await this.#host.draw(this.#memory.limit).catch(() => null);
    clearTimeout(patience);
    if (!current()) return;
    if (!drawn) {
      const again = button("tv-action", say("Try again"), () => this.#drawCard(head, say));
      const cause = say("The card could not be drawn, so this is the raw result.");
      return this.#drawRaw(say, current, element("div", "tv-note tv-quiet", cause, again));
    }
    // A raw result that is still on its way is no longer wanted.
    this.#request++;
    this.#mount(drawn, head, say);
  }

  /**
   * @param {Drawn} drawn
   * @param {Head} head
   * @param {Say} say
   */
  #mount(drawn, head, say) {
    const hadFocus = this.#content.contains(document.activeElement);
    this.#unwatch();
    this.#content.innerHTML = drawn.html;
    for (const fold of this.#memory.folds.size ? this.#content.querySelectorAll("details") : []) {
      fold.open = this.#memory.folds.get(placeOf(fold, this.#content)) ?? fold.open;
    }
    const mark = this.#sought ? markFirst(this.#content, this.#sought) : null;
    const around = mark?.closest(".tv-fold");
    if (around) this.#memory.grown.add(around.classList[0]);
    this.element.dataset.card = drawn.card ?? "pending";
    if (!drawn.card) this.#content.append(element("div", "tv-note tv-quiet", pendingWord(head, say)));
    for (const box of this.#content.querySelectorAll(".tv-fold")) {
      this.#watchers.push(
        foldable(/** @type {HTMLElement} */ (box), say, this.#memory.grown, box.classList[0]),
      );
    }
    if (drawn.more) {
      const loadMore = () => {
        this.#memory.limit *= 10;
        this.#memory.grown.add("tv-card");
        this.#drawCard(head, say);
      };
      [...this.#content.querySelectorAll(".tv-cut")]
        .at(-1)
        ?.append(button("tv-action", say("Load more"), loadMore));
    }
    this.#fillImages(say);
    const hasTable =
      this.#content.querySelector(".tv-card .tv-grid") && ["table", "generic"].includes(drawn.card ?? "");
    fill(
      this.#tableActions,
      ...(hasTable ? tableButtons(() => this.#host.source("table"), head.tool ?? "table", say) : []),
    );
    if (hasTable) this.#offerSorting(say);
    const controls = this.#content.querySelectorAll("button:not([hidden])");
    const nearest = controls[controls.length - 1] ?? this.#footer.querySelector("button");
    if (hadFocus) /** @type {HTMLElement} */ (nearest).focus({ preventScroll: true });
    if (this.#sought) this.#goToHit(this.#sought, mark, drawn.more, head, say);
  }

  /**
   * @param {string} text
   * @param {HTMLElement | null} mark
   * @param {boolean} hasMore
   * @param {Head} head
   * @param {Say} say
   */
  async #goToHit(text, mark, hasMore, head, say) {
    if (!mark && hasMore && this.#memory.limit < MOST_LINES_FOR_A_HIT) {
      this.#memory.limit = MOST_LINES_FOR_A_HIT;
      return this.#drawCard(head, say);
    }
    this.#sought = null;
    for (const tab of mark ? [] : /** @type {SourcePart[]} */ (["text", "arguments"])) {
      const at =
        (await this.#host.source(tab).catch(() => null))?.toLowerCase().indexOf(text.toLowerCase()) ?? -1;
      if (at < 0) continue;
      this.#memory.tab = tab;
      await this.#drawPane(say, at + AFTER_A_HIT);
      mark = markFirst(this.#pane, text);
      break;
    }
    // The list around the row needs a frame to take its new height.
    requestAnimationFrame(() => requestAnimationFrame(() => mark?.scrollIntoView({ block: "center" })));
  }

  /** @param {Say} say */
  #offerSorting(say) {
    const tab = this.#tabButton("table", say("Sort and filter"), say);
    tab.ariaPressed = String(this.#memory.tab === "table");
    this.#tableActions.prepend(tab);
    // A shortcut for the mouse. The keyboard has the button.
    for (const heading of this.#content.querySelectorAll(".tv-card .tv-grid th")) {
      heading.addEventListener("click", async () => {
        [this.#memory.tab, this.#firstSort] = ["table", heading.textContent ?? ""];
        await this.#drawPane(say);
        this.#pane.scrollIntoView({ block: "nearest" });
      });
    }
  }

  /** @param {Event} event */
  #rememberFold({ target }) {
    if (target instanceof HTMLDetailsElement)
      this.#memory.folds.set(placeOf(target, this.#content), target.open);
  }

  /**
   * What needs no engine: the arguments, the raw result and its images.
   * @param {Say} say
   * @param {() => boolean} stillWanted
   * @param {HTMLElement | null} note
   */
  async #drawRaw(say, stillWanted, note) {
    const parts = [this.#host.source("arguments"), this.#host.source("text")];
    const [args, text] = await Promise.all(parts).catch(() => [null, null]);
    if (!stillWanted()) return;
    const images = (this.#host.images?.() ?? []).map((_, index) => {
      const image = element("img", "");
      image.alt = say("Image");
      image.dataset.image = String(index);
      return element("figure", "tv-picture", image);
    });
    this.#unwatch();
    const result = text === null || (!text && images.length) ? null : rawText(text, say);
    fill(this.#content, args && element("div", "tv-arguments", rawText(args, say)), result, ...images, note);
    this.element.dataset.card = "raw";
    this.#fillImages(say);
  }

  /** @param {Say} say */
  #fillImages(say) {
    for (const image of this.#content.querySelectorAll("img")) makeZoomable(image, say);
    const loaders = this.#host.images?.() ?? [];
    this.#content.querySelectorAll("img[data-image]").forEach(async (image) => {
      try {
        image.setAttribute("src", await loaders[Number(image.getAttribute("data-image"))]());
      } catch {
        image.replaceWith(element("div", "tv-quiet", say("The image is not available.")));
      }
    });
  }

  /**
   * @param {Head} head
   * @param {Say} say
   */
  #drawFooter(head, say) {
    const answered = head.state !== "running" && head.state !== "preparing";
    fill(
      this.#footer,
      element("code", "tv-wire", head.name),
      this.#tabButton("arguments", say("Arguments"), say),
      answered && this.#tabButton("text", say("Raw result"), say),
      answered && copyButton(() => this.#host.source("card"), say),
      this.#tableActions,
      ...(this.#host.actions?.() ?? []),
    );
  }

  /**
   * @param {SourcePart} part
   * @param {string} label
   * @param {Say} say
   */
  #tabButton(part, label, say) {
    const made = button("tv-action", label, () => {
      this.#memory.tab = this.#memory.tab === part ? null : part;
      this.#drawPane(say);
    });
    made.dataset.part = part;
    return made;
  }

  /**
   * @param {Say} say
   * @param {number} [reach] how many characters to show at least
   */
  async #drawPane(say, reach = 0) {
    const tab = this.#memory.tab;
    for (const control of this.#footer.querySelectorAll("[data-part]")) {
      control.setAttribute("aria-pressed", String(control.getAttribute("data-part") === tab));
    }
    if (!tab) return fill(this.#pane);
    const text = await this.#host.source(tab).catch(() => undefined);
    if (tab !== this.#memory.tab) return;
    if (text === undefined) return fill(this.#pane, element("div", "tv-note", say("Could not load this.")));
    if (tab === "table") return fill(this.#pane, worksheet(text ?? "", say, this.#firstSort));
    fill(this.#pane, rawText(text ?? "", say, reach), text && copyButton(async () => text, say));
  }
}

/**
 * @param {Head} head
 * @param {Say} say
 */
function pendingWord(head, say) {
  return head.state === "running" ? say("no result yet") : say("No result was recorded.");
}

/**
 * Names an element by the way to it, which stays the same when more of its card is loaded.
 * @param {Element} node
 * @param {Element} root
 * @returns {string}
 */
function placeOf(node, root) {
  const parent = node.parentElement;
  if (!parent || parent === root) return node.classList[0];
  return `${placeOf(parent, root)}/${Array.prototype.indexOf.call(parent.children, node)}`;
}
