// What a tab remembers of its history. A link starts a new visit; Back, Forward and a reload return to one.

/** It holds until `visitName` is called. */
export const isReturnVisit = () => Boolean(history.state?.visit);

/**
 * Gives the name of this entry of the history, and names it if it is new.
 * @returns {string}
 */
export function visitName() {
  if (!isReturnVisit()) history.replaceState({ visit: `visit ${Math.random()}` }, "");
  return history.state.visit;
}

/** @param {string} name */
const storageKey = (name) => `toolview ${location.pathname} ${name}`;

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keepInTab(name, value) {
  try {
    sessionStorage.setItem(storageKey(name), JSON.stringify(value));
  } catch {
    // A browser may refuse storage, and the page works without it.
  }
}

/** @param {string} name */
export function keptInTab(name) {
  try {
    return JSON.parse(sessionStorage.getItem(storageKey(name)) ?? "null");
  } catch {
    return null;
  }
}
