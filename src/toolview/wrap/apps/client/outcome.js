// Asks the relay how a call has ended. Some hosts never tell a view of a protocol error or a cancellation.

/** @typedef {{state: "running" | "error" | "stopped" | "unknown", result?: unknown}} Outcome */

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 8000;
// A call that waits for the user's approval has not reached the relay, so "unknown" is not final at first.
const UNKNOWNS_BEFORE_SAYING_SO = 3;
const MOST_UNKNOWNS = 40;

/**
 * @param {() => Promise<Outcome>} ask
 * @param {() => boolean} isAwaited false once the call has ended
 * @param {(outcome: Outcome) => void} take
 */
export async function watchOutcome(ask, isAwaited, take) {
  let unknowns = 0;
  for (let pause = FIRST_PAUSE_MS; unknowns < MOST_UNKNOWNS; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    await new Promise((resume) => setTimeout(resume, pause));
    if (!isAwaited()) return;
    const outcome = await ask().catch(() => null);
    if (!isAwaited()) return;
    // The host refuses a view's calls, or the server has gone.
    if (!outcome) return take({ state: "unknown" });
    unknowns = outcome.state === "unknown" ? unknowns + 1 : 0;
    if (!unknowns || unknowns >= UNKNOWNS_BEFORE_SAYING_SO) take(outcome);
  }
}
