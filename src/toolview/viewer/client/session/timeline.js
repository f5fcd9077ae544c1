// The calls laid end to end, each as wide as its time or its tokens. Waits for the model and the user are left out.

import { button, element, fill } from "../../../render/browser/dom.js";
import { hueOf } from "../../../render/browser/row.js";
import { durationText, estimateInWords } from "../../../render/browser/row_labels.js";
import { CallTokens } from "./call_tokens.js";

/** @import { Say } from "../../../render/browser/phrases.js" */
/** @import { CallEntry, Feed } from "../feeds/types.js" */

const STRIP_WIDTH = 1000;
const FAULT_BAND = { top: 0, height: 6 };
const CALL_BAND = { top: 8, height: 16 };
// This share of the strip is split evenly, so that a call of no duration has a place too.
const EVEN_SHARE = 0.2;

export class Timeline {
  element = element("div", "tv-timeline");
  #strip = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  #caption = element("div", "tv-caption");
  /** @type {"time" | "tokens"} */
  #weight = "time";
  #switches;
  /** @type {Set<CallEntry> | null} */
  #shown = null;
  /** @type {CallEntry[]} */
  #calls = [];
  /** @type {number[]} */
  #ends = [];
  #total = 0;
  #say;
  #jump;

  /**
   * @param {Feed} feed
   * @param {Say} say
   * @param {(at: number) => void} jump
   */
  constructor(feed, say, jump) {
    this.tokens = new CallTokens(feed, () => this.draw(this.#calls, this.#shown));
    this.#switches = {
      time: this.#switchTo("time", say("Time")),
      tokens: this.#switchTo("tokens", say("Tokens")),
    };
    this.#say = say;
    this.#jump = jump;
    this.#strip.setAttribute("viewBox", `0 0 ${STRIP_WIDTH} 24`);
    this.#strip.setAttribute("preserveAspectRatio", "none");
    this.#strip.setAttribute("role", "img");
    this.#strip.addEventListener("click", (event) => jump(this.#callUnder(event).at));
    this.#strip.addEventListener("pointermove", (event) =>
      fill(this.#caption, this.#name(this.#callUnder(event))),
    );
    this.#strip.addEventListener("pointerleave", () => this.#summarize());
    const switches = element("span", "tv-weights", ...Object.values(this.#switches));
    Object.assign(switches, { role: "group", ariaLabel: say("Weigh the calls by") });
    this.element.append(this.#strip, element("div", "tv-under-strip", switches, this.#caption));
  }

  /**
   * @param {"time" | "tokens"} weight
   * @param {string} label
   */
  #switchTo(weight, label) {
    return button("tv-action", label, () => {
      this.#weight = weight;
      this.draw(this.#calls, this.#shown);
    });
  }

  /** @param {CallEntry} call */
  #tokensOf(call) {
    return this.tokens.known.get(call.at)?.tokens ?? 0;
  }

  /** @param {CallEntry} call */
  #lacksAPart(call) {
    return this.tokens.known.get(call.at)?.lacksAPart ?? false;
  }

  /**
   * @param {CallEntry[]} calls
   * @param {Set<CallEntry> | null} shown the others are faded
   */
  draw(calls, shown) {
    [this.#calls, this.#shown] = [calls, shown];
    this.element.hidden = calls.length === 0;
    const isByTime = this.#weight === "time";
    if (!isByTime) this.tokens.load();
    for (const [weight, control] of Object.entries(this.#switches))
      control.ariaPressed = String(weight === this.#weight);
    this.#strip.ariaLabel = isByTime
      ? this.#say("Time spent in each call, with failures marked")
      : this.#say("Tokens of each result, with failures marked");
    const weights = isByTime ? ownTimes(calls) : calls.map((call) => this.#tokensOf(call));
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    this.#total = total;
    /** @type {Map<string, string[]>} */
    const shapes = new Map();
    /** @type {Map<string, number>} */
    const painted = new Map();
    /** @type {(look: string, left: number, width: number, band: {top: number, height: number}) => void} */
    const paint = (look, left, width, band) => {
      // Many calls can share a pixel. One of each look is enough there.
      if (left + width < (painted.get(look) ?? -1) + 0.5) return;
      painted.set(look, left + width);
      if (!shapes.has(look)) shapes.set(look, []);
      shapes
        .get(look)
        ?.push(`M${left.toFixed(1)} ${band.top}v${band.height}h${width.toFixed(1)}V${band.top}z`);
    };
    const largest = !isByTime && total > 0 && this.#most((call) => this.#tokensOf(call));
    let left = 0;
    this.#ends = calls.map((call, index) => {
      const weighed = total ? (1 - EVEN_SHARE) * (weights[index] / total) : 0;
      const width = STRIP_WIDTH * (weighed + (total ? EVEN_SHARE : 1) / calls.length);
      const faded = shown && !shown.has(call) ? " tv-faded" : "";
      const hue = call.tool.server ? `tv-hue-${hueOf(call.tool.server)}` : "tv-no-hue";
      const colour = call === largest ? "tv-largest" : hue;
      paint(`tv-span ${colour}${faded}`, left, width > 3 ? width - 1 : Math.max(width, 0.5), CALL_BAND);
      if (call.failed) paint(`tv-fault${faded}`, left, Math.max(width - 1, 3), FAULT_BAND);
      left += width;
      return left;
    });
    fill(this.#strip, ...[...shapes].map(([look, parts]) => shape(look, parts.join(""))));
    this.#summarize();
  }

  #summarize() {
    const [say, total] = [this.#say, this.#total];
    if (this.#weight === "tokens" && this.tokens.isLoading && !total)
      return fill(this.#caption, say("Reading the log…"));
    if (!total) return fill(this.#caption);
    if (this.#weight === "time") {
      const slowest = this.#most((call) => call.ms ?? 0);
      const name = say("Slowest: {call}", { call: this.#name(slowest) });
      return this.#describe(say("{time} in tools", { time: durationText(total) }), name, slowest);
    }
    const largest = this.#most((call) => this.#tokensOf(call));
    const name = say("Largest: {call}", { call: this.#name(largest) });
    const lacksAPart = this.#calls.some((call) => this.#lacksAPart(call));
    const about = estimateInWords(total, lacksAPart, say);
    this.#describe(say("{about} tokens of results", { about }), name, largest);
  }

  /** @param {(call: CallEntry) => number} weightOf */
  #most(weightOf) {
    return this.#calls.reduce((most, call) => (weightOf(call) > weightOf(most) ? call : most));
  }

  /**
   * @param {string} total
   * @param {string} name
   * @param {CallEntry} call
   */
  #describe(total, name, call) {
    const jump = button("tv-action tv-to-call", name, () => this.#jump(call.at));
    fill(this.#caption, element("span", "", total), jump);
  }

  /** @param {CallEntry} call */
  #name(call) {
    const { tool, ms, failed } = call;
    const about = estimateInWords(this.#tokensOf(call), this.#lacksAPart(call), this.#say);
    const tokens = this.#say("{about} tokens", { about });
    const weight = this.#weight === "time" ? durationText(ms) : tokens;
    return [tool.server, tool.tool, weight, failed && this.#say("failed")].filter(Boolean).join(" · ");
  }

  /** @param {MouseEvent} event */
  #callUnder(event) {
    const box = this.#strip.getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * STRIP_WIDTH;
    return this.#calls.at(this.#ends.findIndex((end) => end >= x)) ?? this.#calls[0];
  }
}

/**
 * A script's time without that of the calls it made, which are on the strip themselves.
 * @param {CallEntry[]} calls
 */
function ownTimes(calls) {
  /** @type {Map<number, number>} */
  const inner = new Map();
  for (const { parent, ms } of calls)
    if (parent !== null) inner.set(parent, (inner.get(parent) ?? 0) + (ms ?? 0));
  return calls.map((call) => Math.max(0, (call.ms ?? 0) - (inner.get(call.at) ?? 0)));
}

/**
 * @param {string} look
 * @param {string} outline
 */
function shape(look, outline) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("class", look);
  path.setAttribute("d", outline);
  return path;
}
