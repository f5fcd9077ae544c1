// MCP names exist only once a server has answered, so they are learned from each session's events.

/** @import { EventWindow, Sessions, Store, WindowEntry } from "./types.js" */

/**
 * @param {WindowEntry} entry
 * @returns {unknown[]}
 */
function namesIn({ event }) {
  if (event?.type === "request/header") {
    const tools = event.data?.header?.tools;
    return Array.isArray(tools) ? tools.map((tool) => tool?.name) : [];
  }
  if (event?.type === "tool/call") return [event.data?.name];
  if (event?.type === "tool/ptc-dispatch-start") return [event.data?.name];
  return [];
}

/**
 * @param {Store<EventWindow>} source
 * @param {(name: unknown) => void} learn
 */
function watchWindow(source, learn) {
  // A long window is scanned often, and notifications may be batched: remember entries, not changes.
  /** @type {WeakSet<WindowEntry>} */
  const seen = new WeakSet();
  const scan = () => {
    for (const entry of source.getSnapshot().entries) {
      if (seen.has(entry)) continue;
      seen.add(entry);
      for (const name of namesIn(entry)) learn(name);
    }
  };
  scan();
  return source.subscribe(scan);
}

/**
 * Calls `learn` with each tool name in every session that is open now or opens later.
 * @param {Sessions} sessions
 * @param {(name: unknown) => void} learn
 * @returns {() => void} stops watching
 */
export function watchNames(sessions, learn) {
  /** @type {Map<Store<EventWindow>, () => void>} */
  const watched = new Map();
  const sync = () => {
    const ids = Object.keys(sessions.list.getSnapshot().byId);
    const sources = new Set(ids.map((id) => sessions.binding(id)?.eventSource));
    for (const [source, stop] of watched) {
      if (sources.has(source)) continue;
      stop();
      watched.delete(source);
    }
    for (const source of sources) {
      if (source && !watched.has(source)) watched.set(source, watchWindow(source, learn));
    }
  };
  sync();
  const stopList = sessions.list.subscribe(sync);
  return () => {
    stopList();
    for (const stop of watched.values()) stop();
  };
}
