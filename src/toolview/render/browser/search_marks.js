// A searched text, marked where it stands.

import { element } from "./dom.js";
import { parkedIn, unpark } from "./offscreen_runs.js";

const MOST_HITS = 5000;
// Line numbers and notes are not the result's words, and a preview is hidden once its value is open.
const NOT_CONTENT = ".tv-n, .tv-sign, .tv-cut, .tv-start, .tv-preview";

/** @typedef {HTMLElement[]} MarkedHit a hit may span several coloured pieces, and each has a mark */

/**
 * Gives the place of each hit, in any case.
 * @param {string} text
 * @param {string} wanted
 */
export function placesOfHits(text, wanted) {
  if (!wanted) return [];
  const pattern = new RegExp(wanted.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "gi");
  return Array.from(text.matchAll(pattern), ({ index }) => index);
}

/**
 * Marks a text wherever it stands, and unfolds what lies around it.
 * @param {HTMLElement} root
 * @param {string} wanted
 * @param {number} [skipped] how many of the first hits to leave out, since only so many can be marked
 * @returns {MarkedHit[]}
 */
export function markHits(root, wanted, skipped = 0) {
  unmark(root);
  if (!wanted) return [];
  const { pieces, text } = searchedTextOf(root);
  const places = placesOfHits(text, wanted).slice(skipped, skipped + MOST_HITS);
  // From the last hit backwards, so that a mark moves nothing that is still to be marked.
  const hits = places.reverse().map((place) => markAcross(pieces, place, place + wanted.length));
  root.querySelectorAll("mark").forEach(unfoldAround);
  return hits.reverse();
}

/**
 * Sets a hit apart from all others on the page, and brings it into view.
 * @param {MarkedHit | undefined} hit
 */
export function showHit(hit = []) {
  for (const mark of document.querySelectorAll("mark[data-current]")) mark.removeAttribute("data-current");
  const [first] = hit;
  if (!first) return;
  for (const run of document.querySelectorAll(".tv-run")) {
    if (parkedIn(run)?.contains(first)) unpark(run);
  }
  for (const mark of hit) mark.toggleAttribute("data-current", true);
  hit.forEach(unfoldAround);
  const scroll = () => {
    if (first.hasAttribute("data-current") && !isInSight(first)) first.scrollIntoView({ block: "center" });
  };
  // The list around the row needs a frame to take its new height.
  requestAnimationFrame(() => requestAnimationFrame(scroll));
}

/** @param {HTMLElement} mark */
function isInSight(mark) {
  const { left, top, right, bottom } = mark.getBoundingClientRect();
  const corners = [
    document.elementFromPoint(left + 1, top + 1),
    document.elementFromPoint(right - 1, bottom - 1),
  ];
  return corners.every((found) => found === mark);
}

/**
 * @param {ReturnType<typeof searchedTextOf>["pieces"]} pieces loses those that no earlier hit can reach
 * @param {number} start
 * @param {number} end
 */
function markAcross(pieces, start, end) {
  /** @type {MarkedHit} */
  const marks = [];
  for (let last = pieces.at(-1); last; last = pieces.at(-1)) {
    const from = Math.max(start - last.offset, 0);
    const to = Math.min(end - last.offset, last.node.length);
    if (from < to) marks.unshift(markPart(last.node, from, to));
    if (last.offset < start) break;
    pieces.pop();
  }
  return marks;
}

/** @param {ParentNode} root */
function unmark(root) {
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
  // No Range here: the browser updates each one at every later change, so thousands would take seconds.
  if (to < node.length) node.splitText(to);
  const found = from > 0 ? node.splitText(from) : node;
  const mark = element("mark", "");
  mark.dataset.hit = "";
  found.replaceWith(mark);
  mark.append(found);
  return mark;
}

/** @param {HTMLElement} mark */
function unfoldAround(mark) {
  for (let fold = mark.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
  mark.closest(".tv-spare")?.closest(".tv-table")?.querySelector(".tv-columns")?.setAttribute("open", "");
}
