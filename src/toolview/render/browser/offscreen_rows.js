// The rows of a long table, parked where they are out of view.

import { element } from "./dom.js";
import { canPark, inRuns, park, watchRuns } from "./offscreen_runs.js";

const FEWEST_ROWS_A_RUN = 5;
const USUAL_ROW_PX = 25;

/**
 * Appends rows to a table. All but the first run start parked, so that the browser never lays out all of them.
 * @param {HTMLTableElement} table
 * @param {Element[]} rows
 * @returns {() => void} stops watching
 */
export function appendParkedRows(table, rows) {
  const runs = inRuns(rows, "tbody", FEWEST_ROWS_A_RUN);
  for (const run of runs.slice(1).filter(canPark)) parkRows(run, 0);
  table.append(...runs);
  return watchRuns(runs, (run, height) => {
    keepColumnWidths(table);
    parkRows(run, height);
  });
}

/**
 * Stops columns from narrowing when the rows that made them wide go.
 * @param {HTMLTableElement} table
 */
export function keepColumnWidths(table) {
  const headings = [...table.querySelectorAll("th")];
  const widths = headings.map((heading) => heading.getBoundingClientRect().width);
  headings.forEach((heading, at) => {
    heading.style.minWidth = `${widths[at]}px`;
  });
}

/**
 * @param {HTMLElement} run
 * @param {number} height 0 where the run has not been laid out
 */
function parkRows(run, height) {
  const rows = [...run.querySelectorAll("tr")];
  const cell = element("td", "", rows.map(textOfRow).join("\n"));
  cell.style.height = `${height || rows.length * USUAL_ROW_PX}px`;
  park(run, element("tr", "tv-parked", cell));
}

/** @param {HTMLTableRowElement} row */
export const textOfRow = (row) => [...row.cells].map((cell) => cell.textContent).join("\t");
