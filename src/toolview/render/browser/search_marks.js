// A searched text, marked where it stands.

import { element } from "./dom.js";
import { parkedIn, unpark } from "./offscreen_runs.js";

const MOST_HITS = 5000;
// Line numbers and notes are not the result's words, and a preview is hidden once its value is open.
const NOT_CONTENT = ".tv-n, .tv-sign, .tv-cut, .tv-start, .tv-preview";

/**
 * Marks a text wherever it stands, in any case, and unfolds what lies around it.
 * @param {HTMLElement} root
 * @param {string} wanted
 * @returns {HTMLElement | null} the first mark
 */
export function markHits(root, wanted) {
  unmark(root);
  const { pieces, text } = searchedTextOf(root);
  const pattern = new RegExp(wanted.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "gi");
  const hits = wanted ? [...text.matchAll(pattern)].slice(0, MOST_HITS) : [];
  // From the last hit backwards, so that a mark moves nothing that is still to be marked.
  for (const { index } of hits.reverse()) markAcross(pieces, index, index + wanted.length);
  const marks = root.querySelectorAll("mark");
  marks.forEach(unfoldAround);
  marks[0]?.toggleAttribute("data-current", true);
  return marks[0] ?? null;
}

/**
 * Scrolls to the nearest mark beyond what is in view.
 * @param {HTMLElement} root
 * @param {1 | -1} direction
 * @param {DOMRect} view
 * @returns {boolean} whether there was one
 */
export function showNextMark(root, direction, view) {
  /** @param {Element} node */
  const isBeyond = (node) => {
    const { top, bottom, height } = node.getBoundingClientRect();
    return height > 0 && (direction > 0 ? top > view.bottom : bottom < view.top);
  };
  /** @param {Element} node */
  const hasAMark = (node) => node.matches("mark") || parkedIn(node)?.querySelector("mark");
  const places = [...root.querySelectorAll("mark, .tv-run")].filter(hasAMark).filter(isBeyond);
  const nearest = places.at(direction > 0 ? 0 : -1);
  if (!nearest) return false;
  unpark(nearest);
  const mark = [...nearest.querySelectorAll("mark")].at(direction > 0 ? 0 : -1) ?? nearest;
  mark.scrollIntoView({ block: "center" });
  return true;
}

/**
 * A hit may span several coloured pieces, and each gets a mark.
 * @param {ReturnType<typeof searchedTextOf>["pieces"]} pieces loses those that no earlier hit can reach
 * @param {number} start
 * @param {number} end
 */
function markAcross(pieces, start, end) {
  for (let last = pieces.at(-1); last; last = pieces.at(-1)) {
    const from = Math.max(start - last.offset, 0);
    const to = Math.min(end - last.offset, last.node.length);
    if (from < to) markPart(last.node, from, to);
    if (last.offset < start) return;
    pieces.pop();
  }
}

/** @param {ParentNode} root */
export function unmark(root) {
  for (const parked of root.querySelectorAll("template")) unmark(parked.content);
  for (const mark of root.querySelectorAll("mark[data-hit]")) mark.replaceWith(...mark.childNodes);
}

/** @param {HTMLElement} root */
function searchedTextOf(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const pieces = [];
  let text = "";
  let lastCell = null;
  while (walker.nextNode()) {
    const node = /** @type {Text} */ (walker.currentNode);
    if (node.parentElement?.closest(NOT_CONTENT)) continue;
    // No hit runs from one cell of a table into the next.
    const cell = node.parentElement?.closest("td, th");
    if (cell !== lastCell) text += "\n";
    lastCell = cell;
    pieces.push({ node, offset: text.length });
    text += node.data;
  }
  return { pieces, text };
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
