// One search over all sessions.

import { button, element, link } from "../../../render/browser/dom.js";
import { chip } from "../../../render/browser/row.js";
import { callHref, hrefWith, NO_FILTER, navigate } from "../route.js";
import { hitLine } from "../session/items.js";
import { groupName } from "../tool_groups.js";

/** @import { Say } from "../../../render/browser/phrases.js" */
/** @import { AskAgain, Overview } from "./overviews.js" */
/** @import { Route } from "../route.js" */

/**
 * @typedef {object} Hit
 * @property {string} session
 * @property {string} title
 * @property {number} at
 * @property {"user" | "assistant"} [role] a prompt or an answer has only this and its line
 * @property {number | null} startedMs
 * @property {string | null} server
 * @property {string | null} tool
 * @property {string | null} summary
 * @property {string | null} result
 * @property {boolean} failed
 * @property {string | null} line
 */

/**
 * @param {Route} route
 * @param {Say} say
 * @returns {Overview}
 */
export function findPage(route, say) {
  /** @type {(answer: {hits: Hit[], more: boolean}, askAgain: AskAgain) => HTMLElement[]} */
  const draw = ({ hits, more }, askAgain) => {
    const drawn = hits.flatMap((hit, at) => {
      const heading = hit.session === hits[at - 1]?.session ? [] : [element("h2", "", hit.title)];
      return [...heading, hitLink(hit, route.q, say)];
    });
    if (!hits.length) drawn.push(element("p", "tv-quiet", say("Nothing matches.")));
    const showMore = button("tv-action", say("Show more"), () => askAgain({ limit: 4 * hits.length }));
    const cut = say("Only the first {n} are shown.", { n: hits.length });
    if (more) drawn.push(element("p", "tv-quiet", cut, showMore));
    return drawn;
  };
  const isAsked = route.q || route.server || route.tool || route.state;
  return { title: say("Search all"), path: isAsked ? "find" : null, controls: searchForm(route, say), draw };
}

/**
 * @param {Route} route
 * @param {Say} say
 */
function searchForm(route, say) {
  const text = element("input", "tv-search");
  Object.assign(text, { type: "search", value: route.q });
  text.placeholder = text.ariaLabel = say("Search every session, then press Enter");
  const choices = [
    ["", say("All calls")],
    ["edit", say("Edits")],
    ["failed", say("Failures")],
  ];
  const state = element("select", "", ...choices.map(([value, label]) => new Option(label, value)));
  Object.assign(state, { value: route.state, ariaLabel: say("State") });
  const search = () => navigate({ q: text.value, state: state.value });
  text.addEventListener("keydown", ({ key, isComposing }) => key === "Enter" && !isComposing && search());
  state.addEventListener("change", search);
  const only = [groupName(route.server, say), route.tool].filter(Boolean).join(" ");
  const clear = only && link("tv-action", `${only} · ${say("Clear filters")}`, hrefWith(NO_FILTER));
  return element("div", "tv-toolbar", text, state, clear);
}

/**
 * @param {Hit} hit
 * @param {string} q
 * @param {Say} say
 */
function hitLink(hit, q, say) {
  const anchor = link(
    "tv-hit",
    hit.role ? messageHead(hit.role, say) : callHead(hit, say),
    callHref(hit.session, hit.at, q),
  );
  if (hit.line) anchor.append(hitLine(hit.line, q));
  return anchor;
}

/**
 * @param {"user" | "assistant"} role
 * @param {Say} say
 */
function messageHead(role, say) {
  return element(
    "span",
    "tv-head",
    element("span", "tv-tool", role === "user" ? say("Prompt") : say("Answer")),
  );
}

/**
 * @param {Hit} hit
 * @param {Say} say
 */
function callHead(hit, say) {
  const when =
    hit.startedMs &&
    new Date(hit.startedMs).toLocaleString(document.documentElement.lang, {
      dateStyle: "medium",
      timeStyle: "short",
    });
  return element(
    "span",
    "tv-head",
    hit.server !== null && chip(hit.server),
    element("span", "tv-tool", hit.tool ?? say("unknown tool")),
    element("span", "tv-summary", hit.summary),
    element("span", hit.failed ? "tv-result tv-failed" : "tv-result", hit.result),
    element("span", "tv-time", when || ""),
  );
}
