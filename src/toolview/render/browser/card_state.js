// How far a reader has opened a card. It outlives the card's elements.

import { isChosen } from "./table_order.js";

/** @import { HitPlace } from "./hit_places.js" */
/** @import { TableChoice } from "./table_order.js" */

/**
 * @typedef {object} Memory
 * @property {number} limit how many lines are loaded
 * @property {Set<string>} grown the boxes that show all that they hold
 * @property {Map<string, boolean>} folds whether each is open, by its place in the card
 * @property {boolean} isRawOpen
 * @property {TableChoice[]} tables how each table is sorted and filtered
 * @property {(HitPlace & {text: string}) | null} hit the hit of a search that was last shown
 */

const FIRST_LINES = 100;

/** @returns {Memory} */
export const newMemory = () => ({
  limit: FIRST_LINES,
  grown: new Set(),
  folds: new Map(),
  isRawOpen: false,
  tables: [],
  hit: null,
});

/** @param {Memory} memory */
export function isWorthKeeping({ grown, folds, isRawOpen, tables, hit }) {
  return grown.size > 0 || folds.size > 0 || isRawOpen || tables.some(isChosen) || Boolean(hit);
}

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
    if (target instanceof HTMLDetailsElement) memory.folds.set(placeOf(target), target.open);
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
    // A fold that a search has opened stays open.
    if (fold.querySelector("mark[data-hit]")) continue;
    fold.open = memory.folds.get(placeOf(fold)) ?? fold.open;
  }
}

/**
 * Names an element by the way to it, which stays the same when more of its card is loaded.
 * @param {Element} node
 * @returns {string}
 */
function placeOf(node) {
  // A table's row names itself, since sorting moves it.
  const ownName = node.getAttribute("data-place");
  if (ownName) return ownName;
  const parent = node.parentElement;
  if (!parent || parent.matches(".tv-content")) return node.classList[0];
  // A table's controls are added later, and would shift its fold of columns.
  const step = node.matches(".tv-columns") ? "columns" : Array.prototype.indexOf.call(parent.children, node);
  return `${placeOf(parent)}/${step}`;
}
