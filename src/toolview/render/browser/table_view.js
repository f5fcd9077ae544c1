// One table of a card, sorted and filtered in place. It shows as many rows as were drawn, chosen from all.

import { restoreFolds } from "./card_state.js";
import { button, element, fill, icon } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { appendParkedRows, keepColumnWidths, textOfRow } from "./offscreen_rows.js";
import { columnKeys, cycleSort, isChosen, noChoice, sortByRank } from "./table_order.js";

/** @import { Memory } from "./card_state.js" */
/** @import { Say } from "./phrases.js" */
/** @import { WholeTable } from "./table_order.js" */

/**
 * @typedef {object} TableOwner what a card does for one of its tables
 * @property {number} index the table's place among those of the card
 * @property {Memory} memory
 * @property {boolean} isLarge whether rows that are out of view must be parked
 * @property {() => Promise<WholeTable>} load
 * @property {(shown: number, matching: number | null) => void} onFilter `matching` is null without a filter
 */

// A shorter table is read faster than it is filtered.
const FEWEST_ROWS_TO_FILTER = 9;
const QUIET_WAIT_MS = 500;
const UNDER_ROW = ".tv-under-row";

export class TableView {
  #frame;
  #table;
  #owner;
  #say;
  #choice;
  #rows;
  /** @type {Map<Element, Element>} the lines that a short list has under its rows */
  #underRows = new Map();
  #room;
  #gap;
  #rowsBeforeGap;
  #status = element("span", "tv-quiet");
  /** @type {string[] | null} each row in lower case, once there has been a filter */
  #searchedTexts = null;
  #stopParking = () => {};
  #isDisposed = false;

  /**
   * @param {HTMLElement} frame the `.tv-table` that the engine drew
   * @param {TableOwner} owner
   * @param {Say} say
   */
  constructor(frame, owner, say) {
    this.#frame = frame;
    this.#owner = owner;
    this.#say = say;
    this.#table = /** @type {HTMLTableElement} */ (frame.querySelector("table"));
    owner.memory.tables[owner.index] ??= noChoice();
    this.#choice = owner.memory.tables[owner.index];
    this.#rows = this.#rowsIn(frame);
    this.#room = this.#rows.length;
    this.#gap = gapRowIn(frame);
    this.#rowsBeforeGap = this.#gap?.sectionRowIndex ?? 0;
    this.#status.ariaLive = "polite";
    frame.prepend(element("div", "tv-table-bar", ...this.#filterBox(), this.#status));
    this.#makeHeadingsSort();
    if (owner.isLarge) this.#show([...this.#rows.keys()]);
    if (isChosen(this.#choice)) this.#arrange();
  }

  get name() {
    return this.#frame.dataset.name ?? "";
  }

  get filter() {
    return this.#choice.filter;
  }

  dispose() {
    this.#isDisposed = true;
    this.#stopParking();
  }

  /**
   * Gives the numbers of all the rows that pass the filter, in the chosen order.
   * @param {WholeTable} whole
   */
  chosenRows(whole) {
    this.#takeAllRows(whole);
    const rows = this.#filteredRows(whole);
    const ranks = whole.ranks[this.#sortedColumn()];
    if (ranks) sortByRank(rows, ranks, this.#choice.isDescending);
    return rows;
  }

  /** @param {WholeTable} whole */
  #filteredRows(whole) {
    const all = [...this.#rows.keys()];
    const wanted = this.#choice.filter.toLowerCase();
    if (!wanted) return all;
    // A value is found by its own text, and by the readable form in which it is drawn.
    this.#searchedTexts ??= all.map((at) =>
      [textOfRow(this.#rows[at]), ...whole.cells[at + 1]].join("\t").toLowerCase(),
    );
    return all.filter((at) => this.#searchedTexts?.[at].includes(wanted));
  }

  #sortedColumn() {
    return columnKeys(headingNames(this.#table)).indexOf(this.#choice.column ?? "");
  }

  async #arrange() {
    const patience = setTimeout(() => fill(this.#status, this.#say("Loading all rows…")), QUIET_WAIT_MS);
    const whole = await this.#owner.load().catch(() => null);
    clearTimeout(patience);
    if (this.#isDisposed) return;
    if (!whole) {
      // The rows are still in the result's order, so the next click starts from that.
      this.#choice.column = null;
      return fill(this.#status, this.#say("Could not load this."));
    }
    const rows = this.chosenRows(whole);
    keepColumnWidths(this.#table);
    this.#show(rows.slice(0, this.#room));
    this.#table.parentElement?.scrollTo({ top: 0 });
    this.#markSortedHeading();
    const matching = this.#choice.filter ? rows.length : null;
    const all = this.#say("{n} row|{n} rows", { n: this.#rows.length });
    fill(this.#status, matching !== null && this.#say("{shown} of {all}", { shown: matching, all }));
    this.#owner.onFilter(Math.min(rows.length, this.#room), matching);
  }

  /** @param {number[]} numbers */
  #show(numbers) {
    const rows = numbers.flatMap((at) => this.#withWhatIsUnder(this.#rows[at]));
    // In another order, or among fewer rows, the gap has no place.
    if (this.#gap && !isChosen(this.#choice)) rows.splice(this.#rowsBeforeGap, 0, this.#gap);
    this.#stopParking();
    for (const body of [...this.#table.tBodies]) body.remove();
    if (this.#owner.isLarge) this.#stopParking = appendParkedRows(this.#table, rows);
    else this.#table.append(element("tbody", "", ...rows));
  }

  /** @param {Element} row */
  #withWhatIsUnder(row) {
    const under = this.#underRows.get(row);
    return under ? [row, under] : [row];
  }

  /**
   * Adds the rows that the card did not draw. Those that it did stay, with their marks and open cells.
   * @param {WholeTable} whole
   */
  #takeAllRows(whole) {
    const hasAllRows = this.#rows.length === whole.cells.length - 1;
    if (hasAllRows || !whole.html) return;
    const parsed = element("template", "");
    parsed.innerHTML = whole.html;
    const all = this.#rowsIn(parsed.content);
    if (columnLayout(parsed.content) === columnLayout(this.#table)) {
      this.#rows = this.#rows.concat(all.slice(this.#rows.length));
      return;
    }
    this.#rows = all;
    this.#takeColumnsOf(parsed.content);
    this.#show([...all.keys()].slice(0, this.#room));
  }

  /**
   * All rows together may have other columns than the first ones had.
   * @param {DocumentFragment} whole
   */
  #takeColumnsOf(whole) {
    keepingFocus(this.#frame, () => {
      this.#table.tHead = whole.querySelector("thead");
      this.#makeHeadingsSort();
      this.#frame.querySelector(".tv-columns")?.remove();
      this.#frame.append(...whole.querySelectorAll(".tv-columns"));
    });
  }

  /** @param {ParentNode} root */
  #rowsIn(root) {
    const gap = gapRowIn(root);
    const all = [...(root.querySelector("tbody")?.querySelectorAll("tr") ?? [])];
    const rows = all.filter((row) => row !== gap && !row.matches(UNDER_ROW));
    rows.forEach((row, at) => {
      if (row.nextElementSibling?.matches(UNDER_ROW)) this.#underRows.set(row, row.nextElementSibling);
      row.dataset.place = `table ${this.#owner.index} row ${at}`;
      restoreFolds(row, this.#owner.memory);
    });
    return rows;
  }

  #makeHeadingsSort() {
    const keys = columnKeys(headingNames(this.#table));
    this.#table.querySelectorAll("th").forEach((heading, at) => {
      // The button is for the keyboard. Its click reaches the heading, all of which takes the mouse.
      const sorter = button("tv-sorter", null, () => {});
      sorter.append(...heading.childNodes);
      if (!sorter.textContent) sorter.ariaLabel = this.#say("Column {n}", { n: at + 1 });
      heading.append(sorter);
      heading.ariaSort = "none";
      heading.addEventListener("click", () => {
        cycleSort(this.#choice, keys[at]);
        this.#arrange();
      });
    });
  }

  #markSortedHeading() {
    const headings = this.#table.querySelectorAll("th");
    for (const heading of headings) heading.ariaSort = "none";
    const sorted = headings[this.#sortedColumn()];
    if (sorted) sorted.ariaSort = this.#choice.isDescending ? "descending" : "ascending";
  }

  #filterBox() {
    if (Number(this.#frame.dataset.rows) < FEWEST_ROWS_TO_FILTER) return [];
    const box = element("input", "");
    Object.assign(box, { type: "search", value: this.#choice.filter });
    box.placeholder = box.ariaLabel = this.#say("Filter rows");
    box.addEventListener("input", () => {
      this.#choice.filter = box.value;
      this.#arrange();
    });
    return [icon("search"), box];
  }
}

/** @param {ParentNode} root */
const headingNames = (root) => [...root.querySelectorAll("th")].map((heading) => heading.textContent ?? "");

/**
 * Describes the columns: their names, their alignment, and which are folded.
 * @param {ParentNode} root
 */
const columnLayout = (root) =>
  JSON.stringify([...root.querySelectorAll("th")].map((heading) => [heading.textContent, heading.className]));

/** @param {ParentNode} root */
const gapRowIn = (root) => root.querySelector(".tv-gap")?.closest("tr");
