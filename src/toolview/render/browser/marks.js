// A searched text, marked where it stands.

import { element } from "./dom.js";

const MOST_HITS = 50;
// Line numbers and notes are not the result's words, and a preview is hidden once its value is open.
const NOT_CONTENT = ".tv-n, .tv-sign, .tv-cut, .tv-start, .tv-preview";

/**
 * Marks a text wherever it stands, in any case, and unfolds what lies around its first place.
 * @param {HTMLElement} root
 * @param {string} wanted
 * @returns {HTMLElement | null} the first mark
 */
export function markHits(root, wanted) {
  unmark(root);
  const pieces = textPiecesOf(root);
  const pattern = new RegExp(wanted.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "gi");
  const text = pieces.map(({ node }) => node.data).join("");
  const hits = wanted ? [...text.matchAll(pattern)].slice(0, MOST_HITS) : [];
  // From the last hit backwards, so that a mark moves nothing that is still to be marked.
  for (const { index } of hits.reverse()) markAcross(pieces, index, index + wanted.length);
  const first = root.querySelector("mark");
  if (first) unfoldAround(first);
  return first;
}

/**
 * A hit may span several coloured pieces, and each gets a mark.
 * @param {ReturnType<typeof textPiecesOf>} pieces
 * @param {number} start
 * @param {number} end
 */
function markAcross(pieces, start, end) {
  for (const { node, offset } of pieces) {
    const from = Math.max(start - offset, 0);
    const to = Math.min(end - offset, node.length);
    if (from < to) markPart(node, from, to);
  }
}

/** @param {HTMLElement} root */
export function unmark(root) {
  for (const mark of root.querySelectorAll("mark[data-hit]")) mark.replaceWith(...mark.childNodes);
}

/** @param {HTMLElement} root */
function textPiecesOf(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const pieces = [];
  let offset = 0;
  while (walker.nextNode()) {
    const node = /** @type {Text} */ (walker.currentNode);
    if (node.parentElement?.closest(NOT_CONTENT)) continue;
    pieces.push({ node, offset });
    offset += node.length;
  }
  return pieces;
}

/**
 * @param {Text} node
 * @param {number} from
 * @param {number} to
 */
function markPart(node, from, to) {
  const range = new Range();
  range.setStart(node, from);
  range.setEnd(node, to);
  const mark = element("mark", "");
  mark.dataset.hit = "";
  range.surroundContents(mark);
}

/** @param {HTMLElement} mark */
function unfoldAround(mark) {
  for (let fold = mark.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
  mark.closest(".tv-spare")?.closest(".tv-table")?.querySelector(".tv-columns")?.setAttribute("open", "");
}
