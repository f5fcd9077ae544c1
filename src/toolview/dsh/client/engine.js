// The page's side of the Python engine.

import { argumentsOf, contentOf, stateOf } from "./row_facts.js";

/** @import { Drawn } from "../../render/browser/body.js" */
/** @import { WholeTable } from "../../render/browser/table_order.js" */
/** @import { SeatProps } from "./types.js" */

/** @typedef {{summary: string | null, looksFailed: boolean, manyTokens: number | null, tokensLackAPart: boolean}} Verdict */
/** @typedef {Drawn & Verdict & {source: string | null, tables: WholeTable[]}} Answer */
/** @typedef {{want: "summary" | "body" | "source" | "tables", language: string, limit?: number}} Question */

// Relative, since the shell may be served under a prefix.
const ENGINE_ROUTE = "api/toolview/render";
const ANSWER_TIMEOUT_MS = 30_000;
// Browsers keep six connections to a host. Summaries leave most of them to open cards and to dsh.
const SUMMARIES_AT_ONCE = 2;

/**
 * @param {SeatProps} props
 * @param {Question} question
 * @returns {Promise<Answer>}
 */
export async function askEngine(props, question) {
  const { toolName: name, block, cwd } = props;
  const call = { name, cwd, state: stateOf(props), arguments: argumentsOf(block), content: contentOf(block) };
  const response = await fetch(ENGINE_ROUTE, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ ...call, ...question }),
    signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS),
  });
  if (!response.ok) throw new Error(`the engine answered ${response.status}`, { cause: response.status });
  return response.json();
}

/**
 * Says whether the engine would refuse the same request again, as it does one that is too large.
 * @param {unknown} error
 */
export const isRefusal = (error) => error instanceof Error && [400, 413].includes(Number(error.cause));

/** @type {(() => Promise<unknown>)[]} */
const waitingSummaries = [];
let activeSummaries = 0;

/**
 * The newest row goes first: the shell opens a session at its end.
 * @param {() => Promise<unknown>} job
 */
export async function queueSummary(job) {
  waitingSummaries.push(job);
  if (activeSummaries >= SUMMARIES_AT_ONCE) return;
  activeSummaries++;
  for (let next = waitingSummaries.pop(); next; next = waitingSummaries.pop()) {
    // A row without its summary is still whole, and opening it asks again.
    await next().catch(() => {});
  }
  activeSummaries--;
}

/** @param {Verdict} answer which may hold a whole card besides */
export const verdictIn = ({ summary, looksFailed, manyTokens, tokensLackAPart }) => ({
  summary,
  looksFailed,
  manyTokens,
  tokensLackAPart,
});
