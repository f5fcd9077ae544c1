// dsh's rules for names and states. Each has a twin in agents/dsh, and tests/vectors.json holds the two equal.

/** @import { State } from "../../render/browser/row_labels.js" */

export const MCP_PREFIX = "mcp__";
const SERVER_NAME = /^[A-Za-z0-9_-]{1,32}$/;
const STOP_CODES = [
  "ABORTED",
  "ABORTED_BEFORE_DISPATCH",
  "TOOL_OUTCOME_UNKNOWN",
  "TOOL_NOT_STARTED",
  "interrupted",
];
const ABORTED_MCP_CALL = "Error: [object Object]";
const REJECTED = /^Error: the user rejected (tool|escalating) /;

/**
 * Splits a wire name into server and tool, if exactly one split fits. Otherwise the tool is the wire name.
 * @param {string} name
 * @returns {{server: string | null, tool: string}}
 */
export function readLabel(name) {
  const rest = name.startsWith(MCP_PREFIX) ? name.slice(MCP_PREFIX.length) : "";
  const splits = [];
  for (let end = 0; end < rest.length - 2; end++) {
    if (rest.startsWith("__", end) && SERVER_NAME.test(rest.slice(0, end))) {
      splits.push({ server: rest.slice(0, end), tool: rest.slice(end + 2) });
    }
  }
  return splits.length === 1 ? splits[0] : { server: null, tool: name };
}

/**
 * Tells a call that was stopped or denied from one that failed.
 * @param {string | null | undefined} code
 * @param {string} text
 * @returns {State}
 */
export function errorState(code, text) {
  if (STOP_CODES.includes(code ?? "") || text === ABORTED_MCP_CALL) return "stopped";
  if (code === "AUTO_REVIEW_DENIED" || REJECTED.test(text)) return "denied";
  return "error";
}
