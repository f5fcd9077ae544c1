// Where the reader was in each session. It is kept for as long as the browser's tab is.

/** @import { Conversation } from "./conversation.js" */

/** @typedef {Conversation["place"] & {call: string, underFilters: [string, Conversation["place"]["top"]][]}} Place */

/** @param {string} session */
const placeKey = (session) => `toolview ${location.pathname} ${session}`;

/**
 * @param {string} session
 * @param {Place} place
 */
export function keepPlace(session, place) {
  try {
    sessionStorage.setItem(placeKey(session), JSON.stringify(place));
  } catch {
    // A browser may refuse storage, and the page works without it.
  }
}

/**
 * @param {string} session
 * @returns {Place | null}
 */
export function keptPlace(session) {
  try {
    return JSON.parse(sessionStorage.getItem(placeKey(session)) ?? "null");
  } catch {
    return null;
  }
}
