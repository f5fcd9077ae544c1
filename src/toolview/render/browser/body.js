// An open row: the engine's card, over a footer that always leads to the original.

import { copyButton, foldable, rawText } from "./controls.js";
import { button, element, fill } from "./dom.js";

/** @import { Say } from "./phrases.js" */
/** @import { Head } from "./row.js" */

/**
 * @typedef {object} Drawn
 * @property {string} html escaped by the engine
 * @property {string | null} card
 * @property {boolean} more whether a higher limit would show more
 *
 * @typedef {"arguments" | "text" | "card"} SourcePart
 *
 * @typedef {object} Host what a surface does for one row
 * @property {() => void} toggle
 * @property {((limit: number) => Promise<Drawn>) | null} draw null where there is no engine
 * @property {(part: SourcePart) => Promise<string | null>} source
 * @property {() => (() => Promise<string>)[]} [images] a loader for each image of the result
 * @property {() => HTMLElement[]} [actions]
 */

const FIRST_LINES = 100;
const PATIENCE_MS = 500;

export class Body {
  element = element("div", "tv-body");
  #content = element("div", "tv-content");
  #footer = element("div", "tv-footer");
  #pane = element("div", "tv-pane");
  #host;
  #limit = FIRST_LINES;
  #request = 0;
  /** @type {SourcePart | null} */
  #tab = null;
  /** @type {Set<string>} */
  #grown = new Set();
  /** @type {(() => void)[]} */
  #watchers = [];

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.element.append(this.#content, this.#footer, this.#pane);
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
    const drawn = await this.#host.draw(this.#limit).catch(() => null);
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
    this.#unwatch();
    this.#content.innerHTML = drawn.html;
    this.element.dataset.card = drawn.card ?? "pending";
    if (!drawn.card) this.#content.append(element("div", "tv-note tv-quiet", pendingWord(head, say)));
    for (const box of this.#content.querySelectorAll(".tv-fold")) {
      this.#watchers.push(foldable(/** @type {HTMLElement} */ (box), say, this.#grown, box.classList[0]));
    }
    if (drawn.more) {
      const loadMore = () => {
        this.#limit *= 10;
        this.#grown.add("tv-card");
        this.#drawCard(head, say);
      };
      [...this.#content.querySelectorAll(".tv-cut")]
        .at(-1)
        ?.append(button("tv-action", say("Load more"), loadMore));
    }
    this.#fillImages(say);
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
      this.#tab = this.#tab === part ? null : part;
      this.#drawPane(say);
    });
    made.dataset.part = part;
    return made;
  }

  /** @param {Say} say */
  async #drawPane(say) {
    const tab = this.#tab;
    for (const control of this.#footer.querySelectorAll("[data-part]")) {
      control.setAttribute("aria-pressed", String(control.getAttribute("data-part") === tab));
    }
    if (!tab) return fill(this.#pane);
    const text = await this.#host.source(tab).catch(() => undefined);
    if (tab !== this.#tab) return;
    if (text === undefined) return fill(this.#pane, element("div", "tv-note", say("Could not load this.")));
    fill(this.#pane, rawText(text ?? "", say), text && copyButton(async () => text, say));
  }
}

/**
 * @param {Head} head
 * @param {Say} say
 */
function pendingWord(head, say) {
  return head.state === "running" ? say("no result yet") : say("No result was recorded.");
}
