// Long texts keep their elements only where they are in view. Elsewhere a run of lines is one plain text.

import { element } from "./dom.js";

// A line with colours or marks may have dozens of elements, so it is these that are counted.
const ELEMENTS_A_RUN = 200;
const FEWEST_ELEMENTS = 400;

/**
 * @param {HTMLElement} root
 * @returns {() => void} stops watching
 */
export function parkFarLines(root) {
  const margins = { rootMargin: "400px", scrollMargin: "400px" };
  const observer = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting, boundingClientRect } of changes) {
      if (isIntersecting) unpark(target);
      else park(target, boundingClientRect.height);
    }
  }, margins);
  for (const lines of root.querySelectorAll(".tv-lines")) {
    if (sizeOf(lines) >= FEWEST_ELEMENTS) for (const run of inRuns(lines)) observer.observe(run);
  }
  return () => observer.disconnect();
}

/** @param {Element} node */
const sizeOf = (node) => 1 + node.getElementsByTagName("*").length;

/** @param {Element} lines */
function inRuns(lines) {
  const runs = [];
  let room = 0;
  for (const line of [...lines.children]) {
    if (room <= 0) {
      runs.push(element("div", "tv-run"));
      room = ELEMENTS_A_RUN;
    }
    room -= sizeOf(line);
    runs[runs.length - 1].append(line);
  }
  lines.append(...runs);
  return runs;
}

/**
 * The text stays, so that the browser can still find and select it.
 * @param {Element} run
 * @param {number} height
 */
function park(run, height) {
  const isSelected = !getSelection()?.isCollapsed && getSelection()?.containsNode(run, true);
  if (parkedIn(run) || isSelected || run.querySelector("[data-current]")) return;
  const text = [...run.children].map((line) => line.querySelector(".tv-src")?.textContent).join("\n");
  const kept = element("template", "");
  kept.content.append(...run.childNodes);
  run.append(kept, text);
  /** @type {HTMLElement} */ (run).style.height = `${height}px`;
}

/** @param {Element} run */
export function unpark(run) {
  const kept = parkedIn(run);
  if (!kept) return;
  run.replaceChildren(kept);
  run.removeAttribute("style");
}

/** @param {Element} run */
export const parkedIn = (run) => run.querySelector("template")?.content;
