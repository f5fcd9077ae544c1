// A row's facts, from the call slice alone, so that a reload shows what the live turn showed.

import { summarizeArguments } from "../../render/browser/argument_summary.js";
import { summarizeError } from "../../render/browser/error_summary.js";
import { errorState, readLabel } from "./names_and_states.js";

/** @import { State } from "../../render/browser/row_labels.js" */
/** @import { Head } from "../../render/browser/row.js" */
/** @import { Verdict } from "./engine.js" */
/** @import { CallBlock, SeatProps } from "./types.js" */

// These results are written after the fact, with a time that says nothing of the call.
const UNTIMED_CODES = ["TOOL_OUTCOME_UNKNOWN", "TOOL_NOT_STARTED", "interrupted"];

/** @param {CallBlock} block */
export function argumentsOf(block) {
  return block.call?.argsRaw ?? block.argsRaw ?? "";
}

/**
 * Null without a result. The shell makes up an empty one for a call whose turn ended first.
 * @param {CallBlock} block
 */
export function contentOf(block) {
  return block.kind === "tool-result" && block.error?.code !== "interrupted" ? (block.content ?? []) : null;
}

/** @param {CallBlock} block */
export function textOf(block) {
  const texts = contentOf(block)?.flatMap((item) => (item.type === "text" ? [item.text] : []));
  return texts?.join("\n") ?? null;
}

/**
 * @param {SeatProps} props
 * @returns {State}
 */
export function stateOf({ phase, block }) {
  if (phase === "preparing") return "preparing";
  if (block.kind !== "tool-result") return "running";
  return block.isError ? errorState(block.error?.code, textOf(block) ?? "") : "ok";
}

/** @param {CallBlock} block */
function durationOf({ kind, time, callTime, error }) {
  const timed = kind === "tool-result" && !UNTIMED_CODES.includes(error?.code ?? "");
  return timed && time && callTime && time >= callTime ? time - callTime : null;
}

/**
 * @param {SeatProps} props
 * @param {Verdict | null} verdict what the engine says of the result
 * @returns {Head}
 */
export function headOf(props, verdict) {
  const state = stateOf(props);
  const refused = state === "error" || state === "denied";
  return {
    name: props.toolName,
    ...readLabel(props.toolName),
    kind: "other",
    state,
    summary: summarizeArguments(argumentsOf(props.block), props.cwd),
    result: refused ? summarizeError(textOf(props.block) ?? "") : (verdict?.summary ?? null),
    looksFailed: verdict?.looksFailed ?? false,
    manyTokens: verdict?.manyTokens,
    tokensLackAPart: verdict?.tokensLackAPart,
    failed: state === "error",
    durationMs: durationOf(props.block),
  };
}
