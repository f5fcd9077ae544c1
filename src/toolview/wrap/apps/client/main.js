// One call's row inside an MCP host's conversation.

import { summarizeArguments } from "../../../render/browser/argument_summary.js";
import { summarizeError } from "../../../render/browser/error_summary.js";
import { speaker } from "../../../render/browser/phrases.js";
import { RowView } from "../../../render/browser/row.js";
import { askHost, listenToHost, tellHost } from "./bridge.js";
import { watchOutcome } from "./outcome.js";

/** @import { Drawn, Host } from "../../../render/browser/body.js" */
/** @import { State } from "../../../render/browser/row_labels.js" */
/** @import { SaveCsv } from "../../../render/browser/table_copy.js" */
/** @import { Outcome } from "./outcome.js" */

/** @typedef {{head: object, drawn: Drawn, sources: {text: string | null, card: string | null}}} Drawing */

const APPS_VERSION = "2026-01-26";
const { ofServer, ofTool = "", drawWith } = document.body.dataset;

const shown = {
  /** @type {State} */
  state: "running",
  arguments: "{}",
  /** @type {any} */
  result: null,
  language: "en",
  isOpen: true,
  /** Whether the relay knows of no such call, as in a conversation that was opened again. */
  isLost: false,
  /** @type {Drawing | null} */
  drawing: null,
};

/** @type {Host} */
const host = {
  toggle() {
    shown.isOpen = !shown.isOpen;
    update();
  },
  draw: async (limit) => (await drawCall(limit)).drawn,
  async source(part) {
    if (part === "arguments") return shown.arguments;
    const sources = shown.drawing?.sources;
    return sources?.[part] ?? sources?.text ?? resultText();
  },
  tables: async () => (await askRelay({ want: "tables" })).tables,
  saveCsv: null,
};
const row = new RowView(host);

/** @type {SaveCsv} */
async function saveThroughHost(text, fileName) {
  const resource = { uri: `file:///${encodeURIComponent(fileName)}`, mimeType: "text/csv", text };
  const answer = await askHost("ui/download-file", { contents: [{ type: "resource", resource }] });
  if (answer?.isError) throw new Error("the host did not save the file");
}

function resultText() {
  if (!shown.result) return null;
  /** @type {{text?: string}[]} */
  const blocks = shown.result.content ?? [];
  return blocks.flatMap((block) => block.text ?? []).join("\n") || JSON.stringify(shown.result);
}

/** @param {{want?: "tables" | "outcome", limit?: number}} question */
async function askRelay(question) {
  const { result, language } = shown;
  const call = { server: ofServer || null, tool: ofTool, arguments: shown.arguments };
  const request = { ...call, result: result && JSON.stringify(result), language, ...question };
  const answer = await askHost("tools/call", { name: drawWith, arguments: request });
  if (answer.isError) throw new Error("the card was not drawn");
  return JSON.parse(answer.content[0].text);
}

/**
 * @param {number} limit
 * @returns {Promise<Drawing>}
 */
async function drawCall(limit) {
  const { result, language } = shown;
  const drawing = await askRelay({ limit });
  if (result === shown.result && language === shown.language) {
    shown.drawing = drawing;
    update();
  }
  return drawing;
}

function update() {
  const failed = shown.state === "error";
  const head = {
    name: ofServer ? `mcp__${ofServer}__${ofTool}` : ofTool,
    server: ofServer || null,
    tool: ofTool,
    kind: "other",
    state: shown.state,
    summary: summarizeArguments(shown.arguments, null),
    result: failed ? summarizeError(resultText() ?? "") : null,
    failed,
    looksFailed: false,
    durationMs: null,
    ...shown.drawing?.head,
  };
  const say = speaker(shown.language);
  if (shown.isLost) Object.assign(head, { state: "stopped", stateWord: say("no result") });
  // A call that runs has no card yet.
  row.update(head, shown.isOpen && shown.state !== "running", say);
}

/** @param {{theme?: string, locale?: string, styles?: {variables?: Record<string, string>}}} context */
function followHost({ theme, locale, styles }) {
  const page = document.documentElement;
  if (theme) page.style.colorScheme = theme;
  if (locale) page.lang = shown.language = locale;
  for (const [name, value] of Object.entries(styles?.variables ?? {})) {
    if (name.startsWith("--") && value) page.style.setProperty(name, value);
  }
  update();
}

/**
 * @param {State} state
 * @param {unknown} result
 */
function finish(state, result) {
  Object.assign(shown, { state, result, drawing: null, isLost: false });
  row.close();
  update();
}

/** @param {Outcome} outcome */
function takeOutcome({ state, result }) {
  if (state === "error" || state === "stopped") return finish(state, result ?? null);
  shown.isLost = state === "unknown";
  update();
}

listenToHost({
  "ui/notifications/tool-input": (params) => {
    shown.arguments = JSON.stringify(params.arguments ?? {});
    update();
  },
  "ui/notifications/tool-result": (result) => finish(result.isError ? "error" : "ok", result),
  "ui/notifications/tool-cancelled": () => finish("stopped", null),
  "ui/notifications/host-context-changed": followHost,
});

document.body.append(row.element);
document.addEventListener("click", (event) => {
  const url = /** @type {Element} */ (event.target).closest("a[href]")?.getAttribute("href");
  if (!url) return;
  event.preventDefault();
  // A host that refuses has told the user.
  askHost("ui/open-link", { url }).catch(() => {});
});
update();

const introduction = { appInfo: { name: "toolview", version: "1" }, appCapabilities: {} };
askHost("ui/initialize", { ...introduction, protocolVersion: APPS_VERSION }).then((answer) => {
  const { downloadFile, openLinks } = answer.hostCapabilities ?? {};
  host.saveCsv = downloadFile ? saveThroughHost : null;
  document.body.classList.toggle("tv-no-links", !openLinks);
  followHost(answer.hostContext ?? {});
  tellHost("ui/notifications/initialized", {});
  watchOutcome(
    () => askRelay({ want: "outcome" }),
    () => shown.state === "running",
    takeOutcome,
  );
  new ResizeObserver(() => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    tellHost("ui/notifications/size-changed", { height });
  }).observe(document.body);
});
