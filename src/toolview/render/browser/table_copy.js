// A table taken out of its card: for a spreadsheet, as a file, or as the rows that are selected.

import { link } from "./dom.js";
import { unpark } from "./offscreen_runs.js";

/** @import { Say } from "./phrases.js" */

/** @typedef {(text: string, fileName: string) => Promise<void>} SaveCsv */

const FORMULA = /^\s*[=+\-@]/;
// A spreadsheet may divide a line at a semicolon or a tab too, and the rest of the cell could be a formula.
const NEEDS_QUOTES = { ",": /[",;\t\r\n]/, "\t": /["\t\r\n]/ };
// What stands for a value while it is folded.
const PREVIEWS = ".tv-start, .tv-name, summary > .tv-preview";

/**
 * @param {string[][]} rows
 * @param {"," | "\t"} separator
 */
export function tableText(rows, separator) {
  /** @param {string} cell */
  const quoted = (cell) => (NEEDS_QUOTES[separator].test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const lineEnd = separator === "," ? "\r\n" : "\n";
  // Readers skip an empty line, so a row of one empty cell has quotes.
  return rows.map((row) => (row.map(quoted).join(separator) || '""') + lineEnd).join("");
}

/**
 * @param {Promise<string>} csv
 * @param {string} fileName
 * @param {SaveCsv} save
 * @param {Say} say
 * @returns {Promise<string | undefined>} what went wrong
 */
export async function downloadCsv(csv, fileName, save, say) {
  try {
    // With the byte order mark, Excel reads the file as UTF-8.
    await save(`\ufeff${await csv}`, fileName);
  } catch {
    return say("Could not download");
  }
}

/** @type {SaveCsv} */
export async function saveByLink(text, fileName) {
  const file = new Blob([text], { type: "text/csv" });
  const anchor = Object.assign(link("", null, URL.createObjectURL(file)), { download: fileName });
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

/**
 * Copies a selection of several rows as those rows, with each cell whole.
 * @param {ClipboardEvent} event
 */
export function copySelectedRows(event) {
  const selection = getSelection();
  const inside = selection?.rangeCount ? selection.getRangeAt(0).commonAncestorContainer : null;
  if (!(inside instanceof Element) || !inside.matches(".tv-grid, .tv-grid :is(table, tbody)")) return;
  /** @param {Element} node */
  const isSelected = (node) => selection?.containsNode(node, true);
  [...inside.querySelectorAll(".tv-run")].filter(isSelected).forEach(unpark);
  const rows = [...inside.querySelectorAll("tr")].filter(
    (row) => isSelected(row) && !row.matches(".tv-under-row"),
  );
  const cells = rows.map((row) => [...row.cells].filter((cell) => cell.offsetParent).map(cellText));
  event.clipboardData?.setData("text/plain", tableText(cells, "\t").slice(0, -1));
  event.preventDefault();
}

/** @param {HTMLTableCellElement} cell */
function cellText(cell) {
  const whole = /** @type {Element} */ (cell.cloneNode(true));
  for (const preview of whole.querySelectorAll(PREVIEWS)) preview.remove();
  // The style sheet draws what divides the members of a list or an object.
  for (const key of whole.querySelectorAll(".tv-key")) key.append(": ");
  for (const member of whole.querySelectorAll(".tv-branch > :not(:last-child)")) member.append(", ");
  const drawn = (whole.textContent ?? "").replace(/[\t\r\n]+/g, " ");
  const isDrawnInQuotes = whole.querySelector(":is(td, .tv-long) > .tv-leaf > .tv-string") !== null;
  const text = isDrawnInQuotes ? drawn.slice(1, -1) : drawn;
  return FORMULA.test(text) && !cell.hasAttribute("data-signed") ? `'${text}` : text;
}
