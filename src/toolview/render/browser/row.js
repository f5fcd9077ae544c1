// A call's row, the same in the dsh shell, the viewer and an export.

import { Body } from "./body.js";
import { button, element, fill, icon } from "./dom.js";
import { durationText, serverColour } from "./label.js";

/** @import { Host } from "./body.js" */
/** @import { State } from "./label.js" */
/** @import { Say } from "./phrases.js" */

/**
 * @typedef {object} Head
 * @property {string | null} name
 * @property {string | null} server
 * @property {string | null} tool
 * @property {string} kind
 * @property {State} state
 * @property {string | null} summary
 * @property {string | null} result
 * @property {boolean} failed an error, or a non-zero exit
 * @property {number | null} durationMs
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
   * Cheap to call again: only what changed is drawn.
   * @param {Head} head
   * @param {boolean} open
   * @param {Say} say
   */
  update(head, open, say) {
    const language = say("failed");
    const wanted = JSON.stringify([head, language]);
    if (wanted !== this.#drawnHead) this.#drawHead(head, say);
    this.#drawnHead = wanted;
    this.control.setAttribute("aria-expanded", String(open));
    if (!open) return this.close();
    this.#body ??= new Body(this.#host);
    if (!this.#body.element.parentNode) this.element.append(this.#body.element);
    const wantedBody = `${head.state} ${head.durationMs} ${language}`;
    if (wantedBody !== this.#drawnBody) this.#body.show(head, say);
    this.#drawnBody = wantedBody;
  }

  close() {
    this.#body?.dispose();
    this.#body = null;
    this.#drawnBody = "";
  }

  /**
   * @param {Head} head
   * @param {Say} say
   */
  #drawHead(head, say) {
    this.element.dataset.tool = head.name ?? "";
    this.element.dataset.state = head.state;
    this.control.disabled = head.state === "preparing";
    const state = stateWord(head.state, say);
    fill(
      this.control,
      element("span", "tv-lead", icon(head.kind), icon("chevron")),
      head.server !== null && chip(head.server),
      withTooltip("tv-tool", head.tool ?? say("unknown tool")),
      withTooltip("tv-summary", head.summary ?? ""),
      head.result && withTooltip(head.failed ? "tv-result tv-failed" : "tv-result", head.result),
      state && element("span", "tv-state", state),
      element("span", "tv-time", durationText(head.durationMs)),
    );
  }
}

/** @param {string} server */
export function chip(server) {
  const made = element("span", `tv-chip tv-hue-${serverColour(server)}`, server);
  made.dataset.server = server;
  return made;
}

/**
 * @param {string} className
 * @param {string} text
 */
function withTooltip(className, text) {
  const made = element("span", className, text);
  made.title = text;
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
