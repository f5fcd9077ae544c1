// What the reader must know before trusting the page: a lost connection, skipped records, an export's gaps.

import { element, redraw } from "../../../render/browser/dom.js";

/** @import { Say } from "../../../render/browser/phrases.js" */
/** @import { Listing } from "../feeds/types.js" */

/** @typedef {{listing: Listing | null, trouble: string | null, lacksLinkedCall: boolean}} Circumstances */

const HALF_WRITTEN_MS = 2000;

export class Notices {
  element = element("div", "tv-notices");
  /** @type {Circumstances} */
  #circumstances = { listing: null, trouble: null, lacksLinkedCall: false };
  #writingTimer = 0;
  #say;

  /** @param {Say} say */
  constructor(say) {
    this.#say = say;
  }

  /** A last line that is incomplete for a moment is only being written. */
  noteWriting() {
    clearTimeout(this.#writingTimer);
    this.#writingTimer = window.setTimeout(() => {
      this.#writingTimer = 0;
      this.draw(this.#circumstances);
    }, HALF_WRITTEN_MS);
  }

  /** @param {Circumstances} circumstances */
  draw(circumstances) {
    this.#circumstances = circumstances;
    const { listing, trouble, lacksLinkedCall } = circumstances;
    const texts = [
      trouble && this.#explain(trouble),
      lacksLinkedCall && this.#say("The linked call is not in this session."),
      ...this.#ofExport(listing?.export),
      ...(listing?.problems ?? []).filter((text) => !(this.#writingTimer && text.endsWith("incomplete"))),
    ];
    redraw(this.element, ...texts.map((text) => text && element("p", "", text)));
  }

  /** @param {string} trouble an HTTP status, or the browser's word for a lost connection */
  #explain(trouble) {
    const say = this.#say;
    /** @type {Record<string, string>} */
    const byStatus = {
      401: say("toolview was started again. Open the new URL that it printed."),
      404: say("This session is not there."),
      409: say("This log cannot be read."),
    };
    return byStatus[trouble] ?? say("The connection is lost. Trying again…");
  }

  /** @param {Listing["export"]} about */
  #ofExport(about) {
    const say = this.#say;
    const texts = [];
    if (about?.filtered) texts.push(say("Only the calls that match a filter were exported."));
    if (about?.masked)
      texts.push(say("{n} likely secret is masked.|{n} likely secrets are masked.", { n: about.masked }));
    if (about?.masked && about.hasImages) texts.push(say("Images are not masked."));
    return texts;
  }
}
