// An open row: the engine's card, over a footer that always leads to the original.

import { canCopyImages, foldable, isClipped, rawText } from "./buttons.js";
import { newMemory, rememberFolds, restoreFolds } from "./card_state.js";
import { CardTables } from "./card_tables.js";
import { CutNote } from "./cut_note.js";
import { button, element, fill } from "./dom.js";
import { keepFocusInView, keepingFocus } from "./focus.js";
import { Footer } from "./footer.js";
import { hitPlaces } from "./hit_places.js";
import { asPng, emptyPicture, fillImages, imageMenuItems, imagesIn } from "./images.js";
import { parkFarLines } from "./offscreen_lines.js";
import { markHits, showHit } from "./search_marks.js";
import { copySelectedRows } from "./table_copy.js";
import { isChosen } from "./table_order.js";

/** @import { Memory } from "./card_state.js" */
/** @import { HitPlace } from "./hit_places.js" */
/** @import { MarkedHit } from "./search_marks.js" */
/** @import { MenuItem } from "./menu.js" */
/** @import { SaveCsv } from "./table_copy.js" */
/** @import { WholeTable } from "./table_order.js" */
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
 * @property {() => Promise<WholeTable[]>} tables every row of each table of the card
 * @property {() => (() => Promise<string>)[]} [images] a loader for each image of the result
 * @property {SaveCsv | null} [saveCsv] where a link cannot download; null where nothing can
 * @property {() => MenuItem[]} [actions] the surface's own items in the menu
 * @property {Memory} [memory] outlives the row, on a surface that drops rows as they scroll away
 * @property {() => string} [searched] a text to mark wherever it stands
 * @property {(count: number) => void} [onHitsCounted] hears how many hits the open row has
 */

const PATIENCE_MS = 500;
const LINES_FOR_A_SEARCH = 1000;

export class Body {
  element = element("div", "tv-body");
  #content = element("div", "tv-content");
  #footer;
  #host;
  #memory;
  /** @type {{index: number} | null} a hit, until it has been shown */
  #sought = null;
  /** @type {MarkedHit[]} */
  #hits = [];
  /** @type {Promise<HitPlace[]> | null} those of the drawn card and of the raw texts, once asked for */
  #places = null;
  /** Whether the card is drawn for going from hit to hit. */
  #isReadyForHits = false;
  #request = 0;
  /** @type {(() => void)[]} */
  #watchers = [];
  /** @type {CardTables | null} */
  #tables = null;
  /** @type {() => MenuItem[]} */
  #menuItems = () => [];

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#memory = host.memory ?? newMemory();
    this.#footer = new Footer(host, this.#memory, {
      copy: () => this.#copied(),
      canCopy: () => this.#canCopy(),
      items: () => this.#menuItems(),
      loadItems: async () => this.#tables?.count && this.#tables.load(),
    });
    this.element.append(this.#content, this.#footer.bar, this.#footer.pane);
    this.#content.addEventListener("copy", copySelectedRows);
    rememberFolds(this.#content, this.#memory);
  }

  /**
   * What is there stays until its replacement is ready.
   * @param {Head} head
   * @param {Say} say
   */
  show(head, say) {
    this.#isReadyForHits = false;
    if (this.#memory.hit?.text !== this.#searched) this.#memory.hit = null;
    this.#footer.show(head, say);
    this.#drawCard(head, say);
  }

  /**
   * Goes to a hit of the searched text: in the card if it is there, else in the raw result.
   * @param {number} index
   * @param {Head} head
   * @param {Say} say
   */
  seek(index, head, say) {
    this.#sought = { index };
    if (this.#isReadyForHits && !this.#memory.tables.some(isChosen)) return this.#goToHit();
    // A filter or another order could hide the hit.
    this.#memory.tables = [];
    this.#memory.limit = Math.max(this.#memory.limit, LINES_FOR_A_SEARCH);
    return this.#drawCard(head, say);
  }

  dispose() {
    this.#request++;
    this.#sought = null;
    this.#unwatch();
    this.element.remove();
  }

  get #searched() {
    return this.#host.searched?.() ?? "";
  }

  #unwatch() {
    for (const stop of this.#watchers.splice(0)) stop();
    this.#tables?.dispose();
    this.#tables = null;
  }

  async #canCopy() {
    const isOnlyAnImage = async () => imagesIn(this.#content).length && !(await this.#host.source("card"));
    return canCopyImages() || !(await isOnlyAnImage());
  }

  /** Gives what Copy takes: a table as it is shown, else the card's text, else its image. */
  async #copied() {
    if (this.element.dataset.card === "table" && this.#tables?.count) return this.#tables.text(0, "\t");
    const [image] = imagesIn(this.#content);
    return (await this.#host.source("card")) || (image ? asPng(image) : null);
  }

  /**
   * @param {Head} head
   * @param {Say} say
   */
  async #drawCard(head, say) {
    const request = ++this.#request;
    const current = () => request === this.#request;
    if (!this.#host.draw) return this.#drawRaw(head, say, current, null);
    const patience = setTimeout(
      () => this.element.dataset.card || this.#drawRaw(head, say, current, null),
      PATIENCE_MS,
    );
    const drawn = await this.#host.draw(this.#memory.limit).catch(() => null);
    clearTimeout(patience);
    if (!current()) return;
    if (!drawn) {
      const again = button("tv-action", say("Try again"), () => this.#drawCard(head, say));
      const cause = say("The card could not be drawn, so this is the raw result.");
      return this.#drawRaw(head, say, current, element("div", "tv-note tv-quiet", cause, again));
    }
    // A raw result that is still on its way is no longer wanted.
    this.#request++;
    keepingFocus(this.#content, () => this.#mount(drawn, head, say));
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
    restoreFolds(this.#content, this.#memory);
    this.#hits = markHits(this.#content, this.#searched);
    this.#places = null;
    this.#isReadyForHits = this.#sought !== null;
    if (this.#sought) this.#growAroundHits();
    this.#addControls(drawn, head, say);
    this.#goToHit();
  }

  #growAroundHits() {
    for (const box of this.#content.querySelectorAll(".tv-fold")) {
      if (box.querySelector("mark") && isClipped(box)) this.#memory.grown.add(box.classList[0]);
    }
  }

  /**
   * @param {Drawn} drawn
   * @param {Head} head
   * @param {Say} say
   */
  #addControls(drawn, head, say) {
    const note = new CutNote(this.#content, drawn.more ? () => this.#loadMore(head, say) : null, say);
    // Before anything is measured, so that the rows of a long table are parked and not laid out.
    const tables = new CardTables(this.#content, this.#host, this.#memory, note.countRows.bind(note), say);
    this.#tables = tables;
    for (const box of this.#content.querySelectorAll(".tv-fold")) {
      this.#watchers.push(foldable(box, say, this.#memory.grown, box.classList[0]));
    }
    this.#watchers.push(parkFarLines(this.#content));
    fillImages(this.#content, this.#host.images?.() ?? [], say);
    this.#offer(() => [...tables.menuItems(head.tool ?? "table"), ...imageMenuItems(this.#content, say)]);
  }

  /** @param {() => MenuItem[]} items */
  #offer(items) {
    this.#menuItems = items;
    this.#footer.updateMenu();
    this.#footer.updateCopy();
  }

  /**
   * @param {Head} head
   * @param {Say} say
   */
  async #loadMore(head, say) {
    this.#memory.limit *= 10;
    this.#memory.grown.add("tv-card");
    await this.#drawCard(head, say);
    keepFocusInView(this.#content.querySelector(".tv-card"));
  }

  async #findHitPlaces() {
    const card = { marked: this.#hits.length, isCut: this.#content.querySelector(".tv-cut") !== null };
    const parts = [this.#host.source("arguments"), this.#host.source("text")];
    const [args, result] = await Promise.all(parts).catch(() => [null, null]);
    return hitPlaces(this.#searched, card, { result: result ?? "", args: args ?? "" });
  }

  async #goToHit() {
    const [sought, text] = [this.#sought, this.#searched];
    if (!sought) return;
    this.#places ??= this.#findHitPlaces();
    const places = await this.#places;
    if (sought !== this.#sought) return;
    this.#sought = null;
    const place = places[sought.index] ?? places.at(-1);
    this.#memory.hit = place ? { ...place, text } : null;
    this.#host.onHitsCounted?.(places.length);
    if (!place) showHit(undefined);
    else if (place.part === "card") showHit(this.#hits[place.index]);
    else showHit(await this.#footer.openRawAtHit());
  }

  /**
   * What needs no engine: the arguments, the raw result and its images.
   * @param {Head} head
   * @param {Say} say
   * @param {() => boolean} stillWanted
   * @param {HTMLElement | null} note
   */
  async #drawRaw(head, say, stillWanted, note) {
    const parts = [this.#host.source("arguments"), this.#host.source("text")];
    const [args, text] = await Promise.all(parts).catch(() => [null, null]);
    if (!stillWanted()) return;
    const loaders = this.#host.images?.() ?? [];
    const images = loaders.map((_, index) => emptyPicture(index, say));
    this.#unwatch();
    const result = !text && images.length ? null : rawResult(text, head, say);
    fill(this.#content, args && element("div", "tv-arguments", rawText(args, say)), result, ...images, note);
    this.element.dataset.card = "raw";
    fillImages(this.#content, loaders, say);
    this.#offer(() => imageMenuItems(this.#content, say));
  }
}

/**
 * @param {string | null} text
 * @param {Head} head
 * @param {Say} say
 */
function rawResult(text, head, say) {
  if (text === null) return null;
  if (head.state !== "stopped") return rawText(text, say);
  // What an agent writes in the place of an answer is no result. The footer still leads to it.
  return element("div", "tv-note tv-quiet", say("The call was stopped before it answered."));
}

/**
 * @param {Head} head
 * @param {Say} say
 */
function pendingWord(head, say) {
  return head.state === "running" ? say("no result yet") : say("No result was recorded.");
}
