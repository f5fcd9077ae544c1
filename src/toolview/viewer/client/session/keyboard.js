import { element } from "../../../render/browser/dom.js";

/** @import { Say } from "../../../render/browser/phrases.js" */
/** @import { SessionPage } from "./session_page.js" */

/** @type {Record<string, (page: SessionPage) => void>} */
const KEY_ACTIONS = {
  j: ({ conversation }) => conversation.step(1),
  k: ({ conversation }) => conversation.step(-1),
  o: ({ conversation }) => conversation.current !== null && conversation.activate(conversation.current),
  f: ({ conversation }) => conversation.step(1, true),
  e: (page) => page.toggleAll(),
  "/": ({ toolbar }) => toolbar.search.focus(),
};

/**
 * @param {KeyboardEvent} event
 * @param {SessionPage} page
 */
export function handleKey(event, page) {
  const isSearching = event.target === page.toolbar.search && !event.isComposing;
  if (isSearching && event.key === "Enter") {
    event.preventDefault();
    page.nextHit(event.shiftKey ? -1 : 1);
  }
  if (isSearching && event.key === "Escape") {
    // The browser would empty the box.
    event.preventDefault();
    page.conversation.takeFocus();
  }
  if (!isShortcut(event) || !KEY_ACTIONS[event.key]) return;
  event.preventDefault();
  KEY_ACTIONS[event.key](page);
}

/** @param {KeyboardEvent} event */
export function isShortcut({ target, ctrlKey, metaKey, altKey }) {
  const isTyping = target instanceof Element && target.matches("input");
  return !(isTyping || ctrlKey || metaKey || altKey);
}

/**
 * @param {Say} say
 * @param {boolean} hasSessions
 */
export function keyHelp(say, hasSessions) {
  const meanings = [
    ["j", say("next")],
    ["k", say("previous")],
    ["o", say("open")],
    ["f", say("next failure")],
    ["e", say("expand all")],
    ["/", say("search")],
    ...(hasSessions ? [["s", say("sessions")]] : []),
  ];
  return element(
    "p",
    "tv-keys",
    ...meanings.map(([key, text]) => element("span", "", element("kbd", "", key), text)),
  );
}
