// The things in the conversation: calls, messages, and the fold over a fork's inherited part.

import { copyFeedback, rawText } from "../../../render/browser/buttons.js";
import { button, element, fill, link, redraw } from "../../../render/browser/dom.js";
import { RowView } from "../../../render/browser/row.js";
import { markHits } from "../../../render/browser/search_marks.js";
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
    toggle: () => owner.toggle(call.at),
    ...cardOf(feed, call.at),
    actions: () => sharingActions(owner, call),
    memory: owner.memoryOf(call.at),
  });
  const hit = element("div", "");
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
      const line = owner.isOpen(call.at) ? undefined : owner.hits.get(call.at);
      redraw(hit, line && owner.query && hitLine(line, owner.query));
      if (child && !subagent.firstChild)
        fill(subagent, link("", say("Open the subagent's session"), sessionHref(child)));
    },
    seek: (text) => view.seek(text, say),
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
  let drawn = false;
  return {
    element: element("div", "tv-item", shown),
    update() {
      const details = drawn ? undefined : owner.detailsOf(message.at);
      if (!details) return;
      drawn = true;
      text.innerHTML = details.html ?? "";
      if (details.rest) text.append(rawText(details.rest, owner.say));
      if (owner.query) markHits(text, owner.query);
    },
    seek: (wanted) => markHits(text, wanted)?.scrollIntoView({ block: "center" }),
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
