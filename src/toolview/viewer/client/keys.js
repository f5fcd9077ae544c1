import { element } from "../../render/browser/dom.js";

/** @import { Say } from "../../render/browser/phrases.js" */
/** @import { SessionPage } from "./session.js" */

/** @type {Record<string, (page: SessionPage) => void>} */
const KEY_ACTIONS = {
  j: ({ conversation }) => conversation.step(1),
  k: ({ conversation }) => conversation.step(-1),
  o: ({ conversation }) => conversation.current !== null && conversation.toggle(conversation.current),
  f: ({ conversation }) => conversation.step(1, true),
  e: (page) => page.toggleAll(),
  "/": ({ toolbar }) => toolbar.search.focus(),
};

/**
 * @param {KeyboardEvent} event
 * @param {SessionPage} page
 */
export function handleKey(event, page) {
  const typing = event.target instanceof Element && event.target.matches("input, select");
  if (typing && event.key === "Enter" && event.target === page.toolbar.search) {
    event.preventDefault();
    page.nextHit(event.shiftKey ? -1 : 1);
  }
  if (typing && event.key === "Escape" && event.target === page.toolbar.search) {
    // The browser would empty the box.
    event.preventDefault();
    page.conversation.list.element.focus();
  }
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !KEY_ACTIONS[event.key]) return;
  event.preventDefault();
  KEY_ACTIONS[event.key](page);
}

/** @param {Say} say */
export function keyHelp(say) {
  const meanings = [
    ["j", say("next")],
    ["k", say("previous")],
    ["o", say("open")],
    ["f", say("next failure")],
    ["e", say("expand all")],
    ["/", say("search")],
  ];
  return element(
    "p",
    "tv-keys",
    ...meanings.map(([key, text]) => element("span", "", element("kbd", "", key), text)),
  );
}
