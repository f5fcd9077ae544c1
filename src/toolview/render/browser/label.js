// What a row needs to paint with no round trip. Each function has a twin in Python, and
// tests/vectors.json holds the two equal.

/** @typedef {"preparing" | "running" | "ok" | "error" | "stopped" | "denied"} State */

const SUMMARY_WIDTH = 200;
const SERVER_COLOURS = 12;
const BLANKS = /[\p{Cc} \u2028\u2029]+/gu;
const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]]|[^\s{}[\]:,"]+/g;

/** @param {string} text */
export function errorLine(text) {
  const line = text
    .replace(/^Error: /, "")
    .trimStart()
    .split("\n", 1)[0];
  return shorten(line.trimEnd()) || null;
}

/**
 * The scalar arguments in order: strings bare, others as `key=value`.
 * @param {string} source
 * @param {string | null | undefined} cwd
 */
export function summarizeArguments(source, cwd) {
  const members = scalarMembers(source);
  if (!members) return tidy(source.replace(/^[ \t\r\n]+/, "").split("\n", 1)[0]);
  const parts = [...members].map(([key, token]) => {
    if (token === null) return null;
    return token.startsWith('"') ? tidy(relative(parseString(token), cwd)) : `${key}=${token}`;
  });
  return tidy(parts.filter(Boolean).join(" · "));
}

/**
 * Each member's source text, or null for a container. JSON.parse would round numbers and reorder keys.
 * @param {string} source
 */
function scalarMembers(source) {
  try {
    if (JSON.parse(source) === null || !source.trimStart().startsWith("{")) return null;
  } catch {
    return null;
  }
  /** @type {Map<string, string | null>} */
  const members = new Map();
  let depth = 0;
  /** @type {string | null} */
  let key = null;
  for (const [token] of source.matchAll(JSON_TOKEN)) {
    const opens = token === "{" || token === "[";
    if (token === "}" || token === "]") depth--;
    else if (depth === 1 && key === null) key = parseString(token);
    else if (depth === 1 && key !== null) {
      members.set(key, opens ? null : token);
      key = null;
    }
    if (opens) depth++;
  }
  return members;
}

/** @param {string} token */
function parseString(token) {
  return String(JSON.parse(token)).replace(/\p{Surrogate}/gu, "\ufffd");
}

/**
 * @param {string} path
 * @param {string | null | undefined} cwd
 */
function relative(path, cwd) {
  const root = (cwd ?? "").replace(/[/\\]+$/, "");
  if (!root || !path.startsWith(root)) return path;
  const rest = path.slice(root.length);
  return /^($|[/\\])/.test(rest) ? rest.slice(1) || "." : path;
}

/** @param {string} text */
function tidy(text) {
  return shorten(text.replace(BLANKS, " ").replace(/^ | $/g, "")) || null;
}

/** @param {string} line */
function shorten(line) {
  const characters = [...line.slice(0, 2 * SUMMARY_WIDTH + 2)];
  return characters.length > SUMMARY_WIDTH ? `${characters.slice(0, SUMMARY_WIDTH - 1).join("")}…` : line;
}

/** @param {number | null} ms */
export function durationText(ms) {
  if (ms === null) return "";
  if (ms < 1000) return `${ms} ms`;
  const seconds = Math.floor(ms / 1000);
  if (seconds < 60) return `${seconds}.${Math.floor((ms % 1000) / 100)} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} m ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} m`;
}

/** @param {string} server */
export function serverColour(server) {
  const hash = [...server].reduce(
    (value, letter) => (value * 1500 + (letter.codePointAt(0) ?? 0)) % 65521,
    0,
  );
  return hash % SERVER_COLOURS;
}
