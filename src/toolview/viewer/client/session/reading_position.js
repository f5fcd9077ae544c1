// Where the reader was in each session. It is kept for as long as the browser's tab is.

import { keepInTab, keptInTab } from "../visits.js";

/** @import { NO_FILTER } from "../route.js" */
/** @import { Conversation } from "./conversation.js" */

/** @typedef {Conversation["place"] & {call: string, filter: typeof NO_FILTER, underFilters: [string, Conversation["place"]["top"]][]}} Place */

/**
 * @param {string} session
 * @param {Place} place
 */
export function keepPlace(session, place) {
  keepInTab(session, place);
}

/**
 * @param {string} session
 * @returns {Place | null}
 */
export function keptPlace(session) {
  return keptInTab(session);
}
