// What stands under every card: the wire name, the buttons, and the pane in which they show the original.

import { copyButton, rawText } from "./buttons.js";
import { button, element, fill } from "./dom.js";
import { markHits } from "./search_marks.js";
import { tableButtons } from "./table_copy.js";
import { worksheet } from "./table_sort_filter.js";

/** @import { Host, SourcePart } from "./body.js" */
/** @import { Memory } from "./card_state.js" */
/** @import { Say } from "./phrases.js" */
/** @import { Head } from "./row.js" */

const AFTER_A_HIT = 2000;

export class Footer {
  #name = element("code", "tv-wire");
  #actions = element("span", "tv-actions");
  bar = element("div", "tv-footer", this.#name, this.#actions);
  pane = element("div", "tv-pane");
  #tableActions = element("span", "tv-table-actions");
  #host;
  #memory;

  /**
   * @param {Host} host
   * @param {Memory} memory
   */
  constructor(host, memory) {
    this.#host = host;
    this.#memory = memory;
  }

  /**
   * @param {Head} head
   * @param {Say} say
   */
  show(head, say) {
    const answered = head.state !== "running" && head.state !== "preparing";
    fill(this.#name, head.name);
    fill(
      this.#actions,
      this.#tabButton("arguments", say("Arguments"), say),
      answered && this.#tabButton("text", say("Raw result"), say),
      answered && copyButton(() => this.#host.source("card"), say),
      this.#tableActions,
      ...(this.#host.actions?.() ?? []),
    );
    this.#drawPane(say);
  }

  /**
   * Adds the buttons of a table, or takes them away from a card that has none.
   * @param {Element[]} headings the column headings in the card
   * @param {string} name
   * @param {Say} say
   */
  offerTable(headings, name, say) {
    if (!headings.length) return fill(this.#tableActions);
    const tab = this.#tabButton("table", say("Sort and filter"), say);
    tab.ariaPressed = String(this.#memory.tab === "table");
    fill(this.#tableActions, tab, ...tableButtons(() => this.#host.source("table"), name, say));
    // A shortcut for the mouse. The keyboard has the button.
    for (const heading of headings) {
      heading.addEventListener("click", async () => {
        this.#memory.tab = "table";
        Object.assign(this.#memory.sheet, { column: heading.textContent, direction: 1 });
        await this.#drawPane(say);
        this.pane.scrollIntoView({ block: "nearest" });
      });
    }
  }

  /**
   * Opens the raw result, or else the arguments, at a text.
   * @param {string} text
   * @param {Say} say
   * @returns {Promise<HTMLElement | null>} its mark
   */
  async seek(text, say) {
    for (const tab of /** @type {SourcePart[]} */ (["text", "arguments"])) {
      const source = await this.#host.source(tab).catch(() => null);
      const at = source?.toLowerCase().indexOf(text.toLowerCase()) ?? -1;
      if (at < 0) continue;
      this.#memory.tab = tab;
      await this.#drawPane(say, at + AFTER_A_HIT);
      return markHits(this.pane, text);
    }
    return null;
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
    for (const control of this.bar.querySelectorAll("[data-part]")) {
      control.setAttribute("aria-pressed", String(control.getAttribute("data-part") === tab));
    }
    if (!tab) return fill(this.pane);
    const text = await this.#host.source(tab).catch(() => undefined);
    if (tab !== this.#memory.tab) return;
    if (text === undefined) return fill(this.pane, element("div", "tv-note", say("Could not load this.")));
    if (tab === "table") return fill(this.pane, worksheet(text ?? "", say, this.#memory.sheet));
    fill(this.pane, rawText(text ?? "", say, reach), text && copyButton(async () => text, say));
  }
}
