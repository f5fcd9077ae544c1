// The tables of one drawn card. Their undrawn rows are fetched once, when a reader first needs them.

import { copyFeedback } from "./buttons.js";
import { sizeOf } from "./offscreen_runs.js";
import { downloadCsv, saveByLink, tableText } from "./table_copy.js";
import { TableView } from "./table_view.js";

/** @import { Host } from "./body.js" */
/** @import { Memory } from "./card_state.js" */
/** @import { MenuItem } from "./menu.js" */
/** @import { Say } from "./phrases.js" */
/** @import { WholeTable } from "./table_order.js" */
/** @import { TableOwner } from "./table_view.js" */

const MOST_UNPARKED_ELEMENTS = 2000;

export class CardTables {
  #host;
  #say;
  #views;
  /** @type {Promise<WholeTable[]> | null} */
  #request = null;
  /** @type {string[]} */
  #names;

  /**
   * @param {HTMLElement} root
   * @param {Host} host
   * @param {Memory} memory
   * @param {TableOwner["onFilter"]} onFilter hears of the filter of a card's only table
   * @param {Say} say
   */
  constructor(root, host, memory, onFilter, say) {
    this.#host = host;
    this.#say = say;
    const isLarge = sizeOf(root) > MOST_UNPARKED_ELEMENTS;
    const frames = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".tv-card .tv-table")]);
    this.#views = frames.map((frame, index) => {
      /** @type {TableOwner} */
      const owner = {
        index,
        memory,
        isLarge,
        load: async () => (await this.load())[index],
        onFilter: (shown, matching) => this.count === 1 && onFilter(shown, matching),
      };
      return new TableView(frame, owner, say);
    });
    this.#names = this.#views.map((view) => view.name);
  }

  /** Once they are loaded, the tables that lie beyond what is drawn count too. */
  get count() {
    return this.#names.length;
  }

  dispose() {
    for (const view of this.#views) view.dispose();
  }

  async load() {
    this.#request ??= this.#host.tables();
    try {
      const tables = await this.#request;
      this.#names = tables.map((table) => table.name);
      return tables;
    } catch (error) {
      this.#request = null;
      throw error;
    }
  }

  /**
   * Gives every row that passes the filter, in the order shown. Last lines say what is missing.
   * @param {number} index
   * @param {"," | "\t"} separator
   */
  async text(index, separator) {
    const whole = (await this.load())[index];
    const [headings, ...all] = whole.cells;
    const view = this.#views.at(index);
    const rows = view?.chosenRows(whole).map((at) => all[at]) ?? all;
    const notes = [...whole.cuts];
    if (view && rows.length < all.length) {
      const counts = { filter: view.filter, shown: rows.length, total: all.length };
      notes.unshift(this.#say("Filtered by “{filter}”: {shown} of {total} rows.", counts));
    }
    return tableText([headings, ...rows, ...notes.map((note) => [note])], separator);
  }

  /**
   * @param {string} fileName without its extension
   * @returns {MenuItem[]}
   */
  menuItems(fileName) {
    const say = this.#say;
    const { saveCsv = saveByLink } = this.#host;
    return this.#names.flatMap((name, index) => {
      const isAlone = this.count === 1;
      const which = name ? `${index + 1} (${name})` : index + 1;
      const copy = {
        label: isAlone ? say("Copy table") : say("Copy table {which}", { which }),
        run: () => copyFeedback(() => this.text(index, "\t"), say),
      };
      if (!saveCsv) return [copy];
      const file = isAlone ? `${fileName}.csv` : `${fileName}-${index + 1}.csv`;
      const download = {
        label: isAlone ? say("Download CSV") : say("Download table {which} as CSV", { which }),
        run: () => downloadCsv(this.text(index, ","), file, saveCsv, say),
      };
      return [copy, download];
    });
  }
}
