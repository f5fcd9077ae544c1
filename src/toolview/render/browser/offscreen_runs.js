// Long cards keep their elements only where they are in view. Elsewhere a run of them is parked behind plain text.

import { element } from "./dom.js";

// A line with colours or a row with folds may have dozens of elements, so it is these that are counted.
const ELEMENTS_A_RUN = 200;

/** @param {Element} node */
export const sizeOf = (node) => 1 + node.getElementsByTagName("*").length;

/**
 * @param {Element[]} members lines or rows
 * @param {"div" | "tbody"} tag
 * @param {number} [fewest] members in a run, since a parked run costs a few elements too
 */
export function inRuns(members, tag, fewest = 1) {
  /** @type {HTMLElement[]} */
  const runs = [];
  let room = 0;
  for (const member of members) {
    const last = runs.at(-1);
    if (!last || (room <= 0 && last.childElementCount >= fewest)) {
      runs.push(element(tag, "tv-run"));
      room = ELEMENTS_A_RUN;
    }
    room -= sizeOf(member);
    runs[runs.length - 1].append(member);
  }
  return runs;
}

/**
 * Unparks each run as it comes near the view.
 * @param {HTMLElement[]} runs
 * @param {(run: HTMLElement, height: number) => void} onFar
 * @returns {() => void} stops watching
 */
export function watchRuns(runs, onFar) {
  const margins = { rootMargin: "400px", scrollMargin: "400px" };
  const observer = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting, boundingClientRect } of changes) {
      if (isIntersecting) unpark(target);
      else if (canPark(target)) onFar(/** @type {HTMLElement} */ (target), boundingClientRect.height);
    }
  }, margins);
  for (const run of runs) observer.observe(run);
  return () => observer.disconnect();
}

/** @param {Element} run */
export function canPark(run) {
  const isSelected = !getSelection()?.isCollapsed && getSelection()?.containsNode(run, true);
  const isInUse = isSelected || run.contains(document.activeElement) || run.querySelector("[data-current]");
  return !parkedIn(run) && !isInUse;
}

/**
 * @param {Element} run
 * @param {Node | string} standIn holds the text, so that the browser can still find and select it
 */
export function park(run, standIn) {
  const kept = element("template", "");
  kept.content.append(...run.childNodes);
  run.append(standIn, kept);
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
