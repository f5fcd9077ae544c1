// The calls and failures of each day, as bars on a scale.

import { element } from "../../../render/browser/dom.js";

/** @import { Say } from "../../../render/browser/phrases.js" */

/** @typedef {{day: string, called: number, failed: number}} Day */

const MOST_BARS = 62;
const MOST_DATES = 6;
const PIXELS_A_DATE = 130;
const DAY_MS = 86_400_000;

/**
 * @param {Day[]} days those with a call, in order
 * @param {Say} say
 */
export function dayChart(days, say) {
  const everyDay = withEmptyDays(days);
  const shown = everyDay ?? days.slice(-MOST_BARS);
  const top = roundTop(Math.max(...shown.map(({ called }) => called)));
  const bars = shown.map((day) => bar(day, top, say));
  const chart = element("div", "tv-day-bars", ...bars);
  chart.role = "img";
  chart.ariaLabel = bars.flatMap(({ title }, at) => (shown[at].called ? [title] : [])).join("; ");
  const scale = [top, top / 2, 0].map((calls) => element("span", "", calls.toLocaleString("en")));
  const room = Math.max(1, Math.floor(innerWidth / PIXELS_A_DATE));
  const step = Math.ceil(shown.length / Math.min(MOST_DATES, room));
  const dates = shown.map(({ day }, at) => element("span", "", at % step === 0 && element("span", "", day)));
  const legend = everyDay
    ? say("Failures are red.")
    : say("Only the last {n} days that have calls are drawn. Failures are red.", { n: shown.length });
  const plot = element(
    "div",
    "tv-plot",
    element("div", "tv-scale", ...scale),
    chart,
    element("div", "tv-dates", ...dates),
  );
  plot.style.maxWidth = `${48 + 80 * shown.length}px`;
  return element(
    "figure",
    "",
    element("h2", "", say("Calls by day")),
    plot,
    element("figcaption", "tv-quiet", legend),
  );
}

/**
 * Gives every day from the first to the last, unless there are too many to draw.
 * @param {Day[]} days
 */
function withEmptyDays(days) {
  const first = Date.parse(days[0].day);
  const length = (Date.parse(days[days.length - 1].day) - first) / DAY_MS + 1;
  if (!(length <= MOST_BARS)) return null;
  const known = new Map(days.map((day) => [day.day, day]));
  return Array.from({ length }, (_, at) => {
    const day = new Date(first + at * DAY_MS).toISOString().slice(0, 10);
    return known.get(day) ?? { day, called: 0, failed: 0 };
  });
}

/**
 * Gives the first round number from `most` on whose half is whole too.
 * @param {number} most
 */
function roundTop(most) {
  const power = 10 ** Math.floor(Math.log10(most));
  return [2, 4, 6, 8, 10].map((factor) => factor * power).find((top) => top >= most) ?? most;
}

/**
 * @param {Day} day
 * @param {number} top
 * @param {Say} say
 */
function bar({ day, called, failed }, top, say) {
  const failures = element("span", "");
  failures.style.height = `${(100 * failed) / (called || 1)}%`;
  const made = element("span", "tv-bar", failures);
  made.style.height = called ? `max(1px, ${(100 * called) / top}%)` : "0";
  made.title = say("{day}: {called} called, {failed} failed", { day, called, failed });
  return made;
}
