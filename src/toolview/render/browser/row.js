// A call's row, the same on every web surface.

import { Body } from "./body.js";
import { button, element, fill, icon, visible } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { durationText, estimateInWords, serverColour } from "./row_labels.js";

/** @import { Host } from "./body.js" */
/** @import { State } from "./row_labels.js" */
/** @import { Say } from "./phrases.js" */

/**
 * @typedef {object} Head
 * @property {number} [number] its place among the calls of its session
 * @property {string | null} name
 * @property {string | null} server
 * @property {string | null} tool
 * @property {string} kind
 * @property {State} state
 * @property {string | null} summary
 * @property {string | null} result
 * @property {boolean} failed an error, or a non-zero exit
 * @property {boolean} looksFailed an error that its server did not flag
 * @property {number | null} durationMs
 * @property {number | null} [manyTokens] those of a result that is very large
 * @property {boolean} [tokensLackAPart]
 * @property {string} [stateWord] stands in for the usual word of its state
 */

export class RowView {
  element = element("div", "tv-row");
  control;
  #host;
  /** @type {Body | null} */
  #body = null;
  #drawnHead = "";
  #drawnBody = "";

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.control = button("tv-head", null, () => host.toggle());
    this.element.append(this.control);
  }

  /**
   * Draws what changed, so it is cheap to call again.
   * @param {Head} head
   * @param {boolean} open
   * @param {Say} say
   */
  update(head, open, say) {
    this.#updateHead(head, say);
    this.control.setAttribute("aria-expanded", String(open));
    if (open) this.#updateBody(head, say);
    else this.close();
  }

  /**
   * Brings a hit of the searched text into view, in the open row.
   * @param {number} index
   * @param {Say} say
   */
  seek(index, say) {
    this.#body?.seek(index, JSON.parse(this.#drawnHead)[0], say);
  }

  close() {
    keepingFocus(this.element, () => this.#body?.dispose());
    this.#body = null;
    this.#drawnBody = "";
  }

  /**
   * @param {Head} head
   * @param {Say} say
   */
  #updateHead(head, say) {
    const wanted = JSON.stringify([head, languageMark(say)]);
    if (wanted === this.#drawnHead) return;
    this.#drawnHead = wanted;
    this.element.dataset.tool = head.name ?? "";
    this.element.dataset.state = head.state;
    this.control.disabled = head.state === "preparing";
    fill(this.control, ...request(head, say), ...outcome(head, say));
  }

  /**
   * @param {Head} head
   * @param {Say} say
   */
  #updateBody(head, say) {
    if (!this.#body) {
      this.#body = new Body(this.#host);
      this.element.append(this.#body.element);
    }
    const wanted = JSON.stringify([head.state, head.durationMs, languageMark(say), this.#host.searched?.()]);
    if (wanted === this.#drawnBody) return;
    this.#drawnBody = wanted;
    this.#body.show(head, say);
  }
}

/**
 * Gives a word that differs between languages, so that a change of language is noticed.
 * @param {Say} say
 */
function languageMark(say) {
  return say("failed");
}

/**
 * Draws the left of a row: what was asked.
 * @param {Head} head
 * @param {Say} say
 */
function request(head, say) {
  const parts = [element("span", "tv-lead", icon(head.kind), icon("chevron"))];
  if (head.number) parts.push(element("span", "tv-ordinal", String(head.number)));
  if (head.server !== null) parts.push(chip(head.server));
  parts.push(withTooltip("tv-tool", head.tool ?? say("unknown tool")));
  parts.push(withTooltip("tv-summary", head.summary ?? ""));
  return parts;
}

/**
 * Draws the right of a row: what came back.
 * @param {Head} head
 * @param {Say} say
 */
function outcome(head, say) {
  const parts = [];
  if (head.result) {
    const result = withTooltip("tv-result", head.result);
    keepPartialInView(result, head.result, say);
    result.classList.toggle("tv-failed", head.failed);
    result.classList.toggle("tv-suspect", head.looksFailed);
    parts.push(result);
  }
  if (head.manyTokens) {
    const about = estimateInWords(head.manyTokens, head.tokensLackAPart, say);
    const size = element("span", "tv-size", say("{about} tokens", { about }));
    size.title = say("An estimate of what this result added to the model's context");
    parts.push(size);
  }
  const state = head.looksFailed ? say("looks failed") : (head.stateWord ?? stateWord(head.state, say));
  if (state) parts.push(element("span", "tv-state", state));
  parts.push(element("span", "tv-time", durationText(head.durationMs)));
  return parts;
}

const HUES = 12;
/** @type {Map<string, number>} */
export const givenHues = new Map();

/**
 * Gives a server its usual colour, or the next free one if another server on the page has that.
 * @param {string} server
 */
export function hueOf(server) {
  if (!givenHues.has(server)) {
    const taken = [...givenHues.values()];
    const fromUsual = Array.from({ length: HUES }, (_, step) => (serverColour(server) + step) % HUES);
    givenHues.set(server, fromUsual.find((hue) => !taken.includes(hue)) ?? fromUsual[0]);
  }
  return givenHues.get(server) ?? 0;
}

/** @param {string} server */
export function chip(server) {
  const made = element("span", `tv-chip tv-hue-${hueOf(server)}`, server);
  made.dataset.server = server;
  return made;
}

/**
 * @param {string} className
 * @param {string} text
 */
function withTooltip(className, text) {
  const made = element("span", className, text);
  made.title = visible(text);
  return made;
}

/**
 * @param {State} state
 * @param {Say} say
 */
function stateWord(state, say) {
  return {
    preparing: say("preparing"),
    running: say("no result yet"),
    ok: "",
    error: say("failed"),
    stopped: say("stopped"),
    denied: say("denied"),
  }[state];
}

/**
 * Sets the closing word "partial" apart, so that a narrow row cuts the words before it.
 * @param {HTMLElement} result
 * @param {string} text
 * @param {Say} say
 */
function keepPartialInView(result, text, say) {
  const partial = say("{found}, partial", { found: "" });
  if (!text.endsWith(partial)) return;
  const found = element("span", "tv-found", text.slice(0, -partial.length));
  result.replaceChildren(found, element("span", "tv-partial", partial));
}
