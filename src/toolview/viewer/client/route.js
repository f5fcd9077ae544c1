// What the page shows lives in the URL's fragment, which works from a file too.

/** @typedef {{page: string, session: string, server: string, tool: string, state: string, q: string, call: string, lang: string}} Route */

export const NO_FILTER = { server: "", tool: "", state: "", q: "" };
const EMPTY_ROUTE = { page: "", session: "", ...NO_FILTER, call: "", lang: "" };

/** @returns {Route} */
export function currentRoute() {
  return { ...EMPTY_ROUTE, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
}

/** @param {Partial<Route>} change */
export function hrefWith(change) {
  const kept = Object.entries({ ...currentRoute(), call: "", ...change }).filter(([, value]) => value);
  return `#${new URLSearchParams(kept)}`;
}

/** @param {string} session */
export const sessionHref = (session) => hrefWith({ ...NO_FILTER, page: "", session });

/**
 * @param {string} session
 * @param {number} at
 * @param {string} [q] a text to show in the call
 */
export const callHref = (session, at, q = "") =>
  hrefWith({ ...NO_FILTER, page: "", session, q, call: String(at) });

/**
 * @param {Partial<Route>} change
 * @param {boolean} [replace] for steps that Back should not retrace, such as typing
 */
export function navigate(change, replace = false) {
  location[replace ? "replace" : "assign"](hrefWith(change));
}
