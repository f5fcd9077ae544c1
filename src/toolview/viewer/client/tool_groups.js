// The group of a tool is its server, or one of two stand-ins. sessions/tool_groups.py chooses it.

import { chip } from "../../render/browser/row.js";

/** @import { Say } from "../../render/browser/phrases.js" */

export const UNKNOWN_TOOL = "unknown tool";

/**
 * @param {string} group
 * @param {Say} say
 */
export function groupName(group, say) {
  if (group === "Built-in") return say("Built-in");
  return group === "No server" ? say("No server") : group;
}

/**
 * @param {{group: string, server: string | null}} totals
 * @param {Say} say
 */
export function groupLabel({ group, server }, say) {
  return server === null ? groupName(group, say) : chip(server);
}
