// Which rows of a table a reader has chosen, and in which order. Python has ranked the values.

/**
 * @typedef {object} WholeTable as render/html/whole_tables.py writes it
 * @property {string} name
 * @property {string | null} html null where the card has every row already
 * @property {(number | null)[][]} ranks for each column, the place of each row's value, or null for none
 * @property {string[][]} cells the texts for a spreadsheet, with the headings as the first row
 * @property {string[]} cuts what the result itself lacks
 *
 * @typedef {object} TableChoice
 * @property {string | null} column its key, since a column may move when more rows are drawn
 * @property {boolean} isDescending
 * @property {string} filter
 */

/** @returns {TableChoice} */
export const noChoice = () => ({ column: null, isDescending: false, filter: "" });

/** @param {TableChoice} choice */
export const isChosen = ({ column, filter }) => column !== null || filter !== "";

/**
 * Names each column. A query may give two columns one name, so a key also counts the namesakes before it.
 * @param {string[]} names
 */
export function columnKeys(names) {
  return names.map((name, at) => `${names.slice(0, at).filter((other) => other === name).length} ${name}`);
}

/**
 * A click sorts by a column, a second one reverses, and a third brings back the result's own order.
 * @param {TableChoice} choice
 * @param {string} column
 */
export function cycleSort(choice, column) {
  if (choice.column !== column) Object.assign(choice, { column, isDescending: false });
  else if (choice.isDescending) Object.assign(choice, { column: null, isDescending: false });
  else choice.isDescending = true;
}

/**
 * Sorts in place. Missing values come last in both directions, and equal ones keep their order.
 * @param {number[]} rows
 * @param {(number | null)[]} ranks
 * @param {boolean} isDescending
 */
export function sortByRank(rows, ranks, isDescending) {
  const direction = isDescending ? -1 : 1;
  const keys = ranks.map((rank) => (rank === null ? ranks.length : direction * rank));
  rows.sort((a, b) => keys[a] - keys[b]);
}
