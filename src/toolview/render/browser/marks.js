// A searched text, marked where it stands.

import { element } from "./dom.js";

/**
 * Marks the first place of a text, in any case, and unfolds what lies around it.
 * @param {HTMLElement} root
 * @param {string} wanted
 * @returns {HTMLElement | null} the mark, or the first of several if the text spans coloured pieces
 */
export function markFirst(root, wanted) {
  unmark(root);
  const nodes = textNodesOf(root);
  const all = nodes.map((node) => node.data).join("");
  const start = all.search(new RegExp(wanted.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i"));
  if (start < 0 || !wanted) return null;
  const marks = [];
  let offset = 0;
  for (const node of nodes) {
    const [from, to] = [Math.max(start - offset, 0), Math.min(start + wanted.length - offset, node.length)];
    offset += node.length;
    if (from < to) marks.push(markPart(node, from, to));
  }
  unfoldAround(marks[0]);
  return marks[0];
}

/** @param {HTMLElement} root */
function unmark(root) {
  for (const mark of root.querySelectorAll("mark[data-hit]")) mark.replaceWith(...mark.childNodes);
}

/** @param {HTMLElement} root */
function textNodesOf(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  // The preview of a long cell is hidden once the cell is open.
  while (walker.nextNode()) {
    if (!walker.currentNode.parentElement?.closest(".tv-start"))
      nodes.push(/** @type {Text} */ (walker.currentNode));
  }
  return nodes;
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
  return mark;
}

/** @param {HTMLElement} mark */
function unfoldAround(mark) {
  for (let fold = mark.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
  mark.closest(".tv-spare")?.closest(".tv-table")?.querySelector(".tv-columns")?.setAttribute("open", "");
}
