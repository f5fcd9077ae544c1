// The lines of a long text, parked where they are out of view.

import { inRuns, park, sizeOf, watchRuns } from "./offscreen_runs.js";

const FEWEST_ELEMENTS = 400;

/**
 * @param {HTMLElement} root
 * @returns {() => void} stops watching
 */
export function parkFarLines(root) {
  const longTexts = [...root.querySelectorAll(".tv-lines")].filter(
    (lines) => sizeOf(lines) >= FEWEST_ELEMENTS,
  );
  return watchRuns(longTexts.flatMap(groupLines), parkLines);
}

/** @param {Element} lines */
function groupLines(lines) {
  const runs = inRuns([...lines.children], "div");
  lines.append(...runs);
  return runs;
}

/**
 * @param {HTMLElement} run
 * @param {number} height
 */
function parkLines(run, height) {
  park(run, [...run.children].map((line) => line.querySelector(".tv-src")?.textContent).join("\n"));
  run.style.height = `${height}px`;
}
