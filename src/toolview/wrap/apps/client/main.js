// One call's row inside an MCP host's conversation.

import { summarizeArguments } from "../../../render/browser/argument_summary.js";
import { summarizeError } from "../../../render/browser/error_summary.js";
import { speaker } from "../../../render/browser/phrases.js";
import { RowView } from "../../../render/browser/row.js";
import { askHost, listenToHost, tellHost } from "./bridge.js";

/** @import { Drawn } from "../../../render/browser/body.js" */
/** @import { State } from "../../../render/browser/row_labels.js" */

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
  /** @type {Drawing | null} */
  drawing: null,
};

const row = new RowView({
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
});

function resultText() {
  if (!shown.result) return null;
  /** @type {{text?: string}[]} */
  const blocks = shown.result.content ?? [];
  return blocks.flatMap((block) => block.text ?? []).join("\n") || JSON.stringify(shown.result);
}

/** @param {{want?: "tables", limit?: number}} question */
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
  // A call that runs has no card yet.
  row.update(head, shown.isOpen && shown.state !== "running", speaker(shown.language));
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
  Object.assign(shown, { state, result, drawing: null });
  row.close();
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
askHost("ui/initialize", { ...introduction, protocolVersion: APPS_VERSION }).then((host) => {
  followHost(host.hostContext ?? {});
  tellHost("ui/notifications/initialized", {});
  new ResizeObserver(() => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    tellHost("ui/notifications/size-changed", { height });
  }).observe(document.body);
});
