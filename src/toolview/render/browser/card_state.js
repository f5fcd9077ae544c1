// How far a reader has opened a card. It outlives the card's elements.

/** @import { SourcePart } from "./body.js" */

/**
 * @typedef {object} Memory
 * @property {number} limit how many lines are loaded
 * @property {Set<string>} grown the boxes that show all that they hold
 * @property {Map<string, boolean>} folds whether each is open, by its place in the card
 * @property {SourcePart | null} tab
 * @property {Sheet} sheet
 *
 * @typedef {object} Sheet how a table is sorted and filtered
 * @property {number | string} column its place, or its name, since a card may have put it elsewhere
 * @property {number} direction
 * @property {string} filter
 */

const FIRST_LINES = 100;

/** @returns {Memory} */
export const newMemory = () => ({
  limit: FIRST_LINES,
  grown: new Set(),
  folds: new Map(),
  tab: null,
  sheet: { column: -1, direction: 1, filter: "" },
});

/** @param {Memory} memory */
export const memoryToJson = (memory) => ({ ...memory, grown: [...memory.grown], folds: [...memory.folds] });

/**
 * @param {ReturnType<typeof memoryToJson>} kept
 * @returns {Memory}
 */
export const memoryFromJson = (kept) => ({ ...kept, grown: new Set(kept.grown), folds: new Map(kept.folds) });

/**
 * @param {HTMLElement} root
 * @param {Memory} memory
 */
export function rememberFolds(root, memory) {
  /** @param {Event} event */
  const remember = ({ target }) => {
    if (target instanceof HTMLDetailsElement) memory.folds.set(placeOf(target, root), target.open);
  };
  root.addEventListener("toggle", remember, true);
}

/**
 * @param {HTMLElement} root
 * @param {Memory} memory
 */
export function restoreFolds(root, memory) {
  if (!memory.folds.size) return;
  for (const fold of root.querySelectorAll("details")) {
    fold.open = memory.folds.get(placeOf(fold, root)) ?? fold.open;
  }
}

/**
 * Names an element by the way to it, which stays the same when more of its card is loaded.
 * @param {Element} node
 * @param {Element} root
 * @returns {string}
 */
function placeOf(node, root) {
  const parent = node.parentElement;
  if (!parent || parent === root) return node.classList[0];
  return `${placeOf(parent, root)}/${Array.prototype.indexOf.call(parent.children, node)}`;
}
