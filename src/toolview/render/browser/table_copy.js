// A table taken out of its card: for a spreadsheet, as a file, or as the rows that are selected.

import { copyButton, FEEDBACK_MS } from "./buttons.js";
import { button, fill, link } from "./dom.js";

/** @import { Say } from "./phrases.js" */

// A quoted cell, which may hold commas, or the comma between two cells.
const CSV_TOKEN = /"(?:[^"]|"")*"|,|\t/g;
const FORMULA = /^\s*[=+\-@]/;

/**
 * @param {() => Promise<string | null>} csv the whole table, in which no text is a formula
 * @param {string} name
 * @param {Say} say
 */
export function tableButtons(csv, name, say) {
  // Spreadsheets paste tabs as columns. A tab inside a bare cell would start a new one.
  const tabs = async () =>
    (await csv())?.replace(CSV_TOKEN, (token) => ({ ",": "\t", "\t": " " })[token] ?? token) ?? null;
  const download = button("tv-action", "CSV", async (self) => {
    const text = await csv().catch(() => null);
    if (!text) {
      fill(self, say("Could not download"));
      setTimeout(() => fill(self, "CSV"), FEEDBACK_MS);
      return;
    }
    // With the byte order mark, Excel reads the file as UTF-8.
    const file = new Blob([`\ufeff${text}`], { type: "text/csv" });
    const anchor = Object.assign(link("", null, URL.createObjectURL(file)), { download: `${name}.csv` });
    anchor.click();
    setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
  });
  download.title = say("Download CSV");
  return [copyButton(tabs, say, say("Copy table")), download];
}

/**
 * Copies a selection of several rows as those rows, with each cell whole.
 * @param {ClipboardEvent} event
 */
export function copySelectedRows(event) {
  const selection = getSelection();
  const inside = selection?.rangeCount ? selection.getRangeAt(0).commonAncestorContainer : null;
  if (!(inside instanceof Element) || !inside.matches(".tv-grid, .tv-grid :is(table, tbody)")) return;
  const rows = [...inside.querySelectorAll("tr")].filter((row) => selection?.containsNode(row, true));
  const lines = rows.map((row) =>
    [...row.cells]
      .filter((cell) => cell.offsetParent)
      .map(cellText)
      .join("\t"),
  );
  event.clipboardData?.setData("text/plain", lines.join("\n"));
  event.preventDefault();
}

/** @param {HTMLTableCellElement} cell */
function cellText(cell) {
  const whole = /** @type {Element} */ (cell.cloneNode(true));
  for (const preview of whole.querySelectorAll(".tv-start")) preview.remove();
  const text = (whole.textContent ?? "").replace(/[\t\r\n]+/g, " ");
  return FORMULA.test(text) && !cell.matches(".tv-numeric") ? `'${text}` : text;
}
