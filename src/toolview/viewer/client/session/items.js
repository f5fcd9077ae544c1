// The things in the conversation: calls, messages, and the fold over a fork's inherited part.

import { copyFeedback, rawText } from "../../../render/browser/buttons.js";
import { button, element, fill, link, redraw } from "../../../render/browser/dom.js";
import { RowView } from "../../../render/browser/row.js";
import { markHits, showHit } from "../../../render/browser/search_marks.js";
import { hrefWith, sessionHref } from "../route.js";

/** @import { Host } from "../../../render/browser/body.js" */
/** @import { MenuItem } from "../../../render/browser/menu.js" */
/** @import { Conversation } from "./conversation.js" */
/** @import { CallEntry, Feed, MessageEntry } from "../feeds/types.js" */
/** @import { Item } from "./virtual_list.js" */

/**
 * @param {Conversation} owner
 * @param {CallEntry} call
 * @returns {Item}
 */
export function callItem(owner, call) {
  const { feed, say } = owner;
  const view = new RowView({
    toggle: () => owner.activate(call.at),
    ...cardOf(feed, call.at),
    actions: () => sharingActions(owner, call),
    memory: owner.memoryOf(call.at),
    searched: () => owner.query,
    onHitsCounted: (count) => owner.countHits(call.at, count),
  });
  // The row's own control does the same for the keyboard.
  const hit = element("div", "tv-to-hit");
  hit.addEventListener("click", () => owner.goToHit(call.at, 0));
  const subagent = element("div", "tv-subagent");
  const item = element(
    "div",
    owner.store.parentOf(call) ? "tv-item tv-nested" : "tv-item",
    view.element,
    hit,
    subagent,
  );
  item.addEventListener("focusin", () => {
    owner.current = call.at;
  });
  return {
    element: item,
    update() {
      const {
        kind = "other",
        summary = null,
        result = null,
        looksFailed = false,
        manyTokens,
        tokensLackAPart,
        child,
        number,
      } = owner.detailsOf(call.at) ?? {};
      const { state, failed, ms: durationMs } = call;
      view.update(
        {
          ...call.tool,
          number,
          kind,
          state,
          summary,
          result,
          failed,
          looksFailed,
          manyTokens,
          tokensLackAPart,
          durationMs,
        },
        owner.isOpen(call.at),
        say,
      );
      const isOpenAtAHit = owner.isOpen(call.at) && owner.memoryOf(call.at).hit?.text === owner.query;
      const line = isOpenAtAHit ? undefined : owner.hits.get(call.at);
      redraw(hit, line && owner.query && hitLine(line, owner.query));
      if (child && !subagent.firstChild)
        fill(subagent, link("", say("Open the subagent's session"), sessionHref(child)));
    },
    seek: (index) => view.seek(index, say),
    dispose: () => view.close(),
  };
}

/**
 * Gives a row the ways to load what stands under it.
 * @param {Feed} feed
 * @param {number} at
 * @returns {Pick<Host, "draw" | "source" | "tables">}
 */
export function cardOf(feed, at) {
  return {
    draw: (limit) => feed.draw(at, limit),
    async source(part) {
      const sources = await feed.sources(at);
      return sources[part] ?? (part === "card" ? sources.text : null);
    },
    tables: () => feed.tables(at),
  };
}

/**
 * @param {Conversation} owner
 * @param {CallEntry} call
 * @returns {MenuItem[]}
 */
function sharingActions({ feed, say }, call) {
  const address = { label: say("Link to this call"), href: hrefWith({ call: String(call.at) }) };
  if (!feed.markdown) return [address];
  const source = async () => feed.markdown?.((await feed.details(call.at)).number ?? 0) ?? null;
  const markdown = {
    label: say("Copy call as Markdown"),
    hint: say("Copy this call as Markdown, with likely secrets masked"),
    run: () => copyFeedback(source, say),
  };
  return [markdown, address];
}

/**
 * @param {Conversation} owner
 * @param {MessageEntry} message
 * @returns {Item}
 */
export function messageItem(owner, message) {
  const text = element("div", `tv-message tv-prose tv-${message.role}`);
  const isFolded = message.role === "reasoning";
  const shown = isFolded
    ? element("details", "tv-folded", element("summary", "", owner.say("Reasoning")), text)
    : text;
  let isDrawn = false;
  let marked = "";
  /** @type {number | null} a hit, until the text has arrived */
  let sought = null;
  const update = () => {
    const details = isDrawn ? undefined : owner.detailsOf(message.at);
    if (details) {
      isDrawn = true;
      text.innerHTML = details.html ?? "";
      if (details.rest) text.append(rawText(details.rest, owner.say));
    }
    if (!isDrawn || (marked === owner.query && sought === null)) return;
    marked = owner.query;
    const hits = markHits(text, marked);
    if (sought === null) return;
    showHit(hits[sought] ?? hits.at(-1));
    sought = null;
    // Later, since this may be running within a redraw of the list.
    queueMicrotask(() => owner.countHits(message.at, hits.length));
  };
  return {
    element: element("div", "tv-item", shown),
    update,
    seek(index) {
      sought = index;
      update();
    },
    dispose() {},
  };
}

/**
 * @param {Conversation} owner
 * @returns {Item}
 */
export function inheritedItem(owner) {
  const toggle = button("tv-inherited", "", () => owner.toggleInherited());
  return {
    element: element("div", "tv-item", toggle),
    update() {
      const n = owner.store.calls.filter((call) => call.inherited).length;
      fill(
        toggle,
        owner.say(
          "Inherited from the parent session: {n} call|Inherited from the parent session: {n} calls",
          { n },
        ),
      );
      toggle.setAttribute("aria-expanded", String(owner.showsInherited));
    },
    dispose() {},
  };
}

/**
 * @param {string} line
 * @param {string} q
 */
export function hitLine(line, q) {
  const drawn = element("code", "tv-hit-line", line);
  markHits(drawn, q);
  return drawn;
}
