// A session's title, and the line of facts under it.

import { element, link, redraw, visible } from "../../../render/browser/dom.js";
import { hrefWith, NO_FILTER } from "../route.js";
import { keptPlace } from "./reading_position.js";

/** @import { Say } from "../../../render/browser/phrases.js" */
/** @import { Listed, Listing } from "../feeds/types.js" */

export class Heading {
  #title = element("h1", "");
  #facts = element("div", "tv-facts");
  parts = [this.#title, this.#facts];
  #say;

  /** @param {Say} say */
  constructor(say) {
    this.#say = say;
  }

  /**
   * @param {Listing | null} listing
   * @param {Listed[]} sessions those that can be linked to
   */
  draw(listing, sessions) {
    const info = listing?.info;
    document.title = this.#title.textContent = visible(info?.title ?? info?.id ?? "toolview");
    const facts = [info?.agent, info?.cwd, listing && this.#usage(listing.tokens)];
    const kinship = info?.parent ? [this.#parent(info.parent, sessions), " · "] : [];
    redraw(this.#facts, ...kinship, facts.filter(Boolean).join(" · "));
  }

  /** @param {Listing["tokens"]} tokens */
  #usage(tokens) {
    if (!tokens.input && !tokens.output) return null;
    return this.#say("Tokens: {input} in ({cached} cached), {output} out", tokens);
  }

  /**
   * @param {string} parentId
   * @param {Listed[]} sessions
   */
  #parent(parentId, sessions) {
    const role = this.#say("A subagent or a fork");
    const parent = sessions.find(({ id }) => id === parentId);
    if (!parent) return role;
    const filter = keptPlace(parent.key)?.filter ?? NO_FILTER;
    return link("", `${role}: ${this.#say("open its parent")}`, hrefWith({ ...filter, session: parent.key }));
  }
}
