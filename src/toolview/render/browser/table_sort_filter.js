// A whole table to sort and filter, as plain text. It needs only the table's CSV, so it works on every surface.

import { button, element, fill } from "./dom.js";

/** @import { Sheet } from "./card_state.js" */
/** @import { Say } from "./phrases.js" */

const MOST_CELLS = 1200;
const LONGEST_CELL = 300;
// A cell, quoted or bare, and what ends it.
const CSV_CELL = /(?:"((?:[^"]|"")*)"|([^,\r\n]*))(,|\r\n|$)/y;
const GUARDED_FORMULA = /^'(?=\s*[=+\-@])/;

/**
 * Reads the first table of a CSV text. An empty line ends it.
 * @param {string} csv
 */
function rowsIn(csv) {
  const rows = [];
  let cells = [];
  CSV_CELL.lastIndex = 0;
  for (let cell = CSV_CELL.exec(csv); cell; cell = CSV_CELL.exec(csv)) {
    if (!cells.length && ["", "\r\n"].includes(cell[0])) break;
    cells.push((cell[1]?.replaceAll('""', '"') ?? cell[2]).replace(GUARDED_FORMULA, ""));
    if (cell[3] === ",") continue;
    rows.push(cells);
    cells = [];
  }
  return rows;
}

/**
 * @param {string} csv
 * @param {Say} say
 * @param {Sheet} sheet
 */
export function worksheet(csv, say, sheet) {
  const [columns = [], ...all] = rowsIn(csv);
  const filter = element("input", "");
  Object.assign(filter, { type: "search", value: sheet.filter });
  filter.placeholder = filter.ariaLabel = say("Filter rows");
  const count = element("span", "tv-quiet");
  const body = element("tbody", "");
  const buttons = columns.map((name, column) => button("", name, () => choose(column)));
  const heads = buttons.map((sorter) => element("th", "", sorter));

  /** @param {number} column */
  function choose(column) {
    sheet.direction = sheet.column === column ? -sheet.direction : 1;
    sheet.column = column;
    sortBy(column);
    draw();
  }

  /** @param {number} column */
  function sortBy(column) {
    const compare = comparisonFor(all.map((row) => row[column]));
    all.sort((a, b) => sheet.direction * compare(a[column], b[column]));
    for (const head of heads) head.ariaSort = null;
    heads[column].ariaSort = sheet.direction > 0 ? "ascending" : "descending";
  }

  function draw() {
    sheet.filter = filter.value;
    const wanted = filter.value.toLowerCase();
    const rows = all.filter((row) => row.some((cell) => cell.toLowerCase().includes(wanted)));
    const shown = rows.slice(0, Math.ceil(MOST_CELLS / columns.length));
    fill(body, ...shown.map((row) => element("tr", "", ...row.map(plainCell))));
    fill(
      count,
      say("{shown} of {all}", { shown: shown.length, all: say("{n} row|{n} rows", { n: rows.length }) }),
    );
  }

  filter.addEventListener("input", draw);
  if (typeof sheet.column === "string") sheet.column = columns.indexOf(sheet.column);
  if (heads[sheet.column]) sortBy(sheet.column);
  draw();
  const grid = element(
    "div",
    "tv-grid",
    element("table", "", element("thead", "", element("tr", "", ...heads)), body),
  );
  return element("div", "tv-worksheet", element("div", "tv-note", filter, count), grid);
}

/** @param {string} text */
function plainCell(text) {
  return element("td", "", text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL)}…` : text);
}

/**
 * @param {string[]} cells
 * @returns {(a: string, b: string) => number}
 */
function comparisonFor(cells) {
  if (cells.every((cell) => !Number.isNaN(Number(cell)))) return (a, b) => Number(a) - Number(b);
  return new Intl.Collator(undefined, { numeric: true }).compare;
}
