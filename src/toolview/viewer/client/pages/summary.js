// A run, ready for review: each file with its diff, then the failures and the commands as rows that open.

import { copyButton } from "../../../render/browser/buttons.js";
import { button, element, link } from "../../../render/browser/dom.js";
import { RowView } from "../../../render/browser/row.js";
import { ask, LiveFeed } from "../feeds/live.js";
import { callHref } from "../route.js";
import { cardOf } from "../session/items.js";

/** @import { Say } from "../../../render/browser/phrases.js" */
/** @import { Head } from "../../../render/browser/row.js" */
/** @import { Overview } from "./overviews.js" */
/** @import { Route } from "../route.js" */

/**
 * @typedef {{html: string, more: boolean}} Diff
 * @typedef {{cells: string[], failed: boolean, session: string, at: number, diff: Diff, head: Head}} Line
 * @typedef {{title: string, longest: number, lines: Line[], more: boolean}} Table
 */

/**
 * @param {Route} route
 * @param {Say} say
 * @returns {Overview}
 */
export function summaryPage(route, say) {
  const path = `sessions/${encodeURIComponent(route.session)}`;
  /** @type {(table: Table, ...content: (HTMLElement | false)[]) => HTMLElement} */
  const section = ({ title, lines, more }, ...content) => {
    const note = more && element("p", "tv-quiet", say("Only the first {n} are shown.", { n: lines.length }));
    return element("section", "", element("h2", "", title), ...content, note);
  };
  /** @param {{title: string | null, tables: Table[]}} answer */
  const draw = ({ title, tables: [files, commands, failures, ...others] }) => {
    const copy = copyButton(() => ask(`${path}/summary-markdown`), say, say("Copy as Markdown"));
    copy.title = say("For a pull request, with likely secrets masked");
    const limit = say("Only the edits that calls recorded are known. A command may have changed more.");
    return [
      element("div", "tv-run-title", element("p", "", title), copy),
      section(
        files,
        element("p", "tv-quiet", limit),
        ...files.lines.map((line, place) => changedFile(line, () => wholeDiff(path, place), say)),
      ),
      section(failures, ...failures.lines.map((line) => callRow(line, line.cells[2], say))),
      section(commands, ...commands.lines.map((line) => callRow(line, "", say))),
      ...others.map((table) => section(table, plainTable(table))),
    ];
  };
  return { title: say("Summary"), path: route.session && `${path}/summary`, draw };
}

/**
 * @param {string} path
 * @param {number} file
 * @returns {Promise<Diff>}
 */
function wholeDiff(path, file) {
  return ask(`${path}/diff`, { file, lang: document.documentElement.lang });
}

/**
 * @param {Line} line
 * @param {() => Promise<Diff>} loadWhole
 * @param {Say} say
 */
function changedFile({ cells: [name, counts, calls], session, at, diff }, loadWhole, say) {
  const content = element("div", "tv-content");
  content.innerHTML = diff.html;
  if (diff.more) {
    const showAll = button("tv-grow", say("Show all lines"), async () => {
      content.innerHTML = (await loadWhole()).html;
    });
    content.append(showAll);
  }
  const words = element("span", "", element("code", "", name), element("span", "tv-quiet", counts));
  const heading = element("summary", "", words);
  const file = element("details", "", heading, content);
  file.open = true;
  return element("div", "tv-changed-file tv-body", file, link("tv-to-calls", calls, callHref(session, at)));
}

/**
 * @param {Line} line
 * @param {string} remark
 * @param {Say} say
 */
function callRow({ head, session, at }, remark, say) {
  let isOpen = false;
  const view = new RowView({
    ...cardOf(new LiveFeed(session, document.documentElement.lang), at),
    toggle() {
      isOpen = !isOpen;
      view.update(head, isOpen, say);
    },
    actions: () => [{ label: say("Show in the conversation"), href: callHref(session, at) }],
  });
  view.update(head, isOpen, say);
  return element(
    "div",
    "tv-item",
    view.element,
    remark && element("div", "tv-remark-under tv-quiet", remark),
  );
}

/** @param {Table} table */
function plainTable({ lines, longest }) {
  const rows = lines.map(({ cells, session, at }) => {
    const drawn = cells.map((text, column) => {
      if (column !== longest) return element("td", "tv-quiet", text);
      return element("td", "tv-wide", session ? link("", text, callHref(session, at)) : text);
    });
    return element("tr", "", ...drawn);
  });
  return element("table", "tv-report", element("tbody", "", ...rows));
}
