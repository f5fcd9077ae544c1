// What a row needs to paint with no round trip. Each function has a twin in Python, and
// tests/vectors.json holds the two equal.

/** @typedef {"preparing" | "running" | "ok" | "error" | "stopped" | "denied"} State */

const SUMMARY_WIDTH = 200;
const SERVER_COLOURS = 12;

/**
 * Reads a JSON string. A lone surrogate becomes U+FFFD, as it does in Python.
 * @param {string} token
 */
export function parseString(token) {
  return String(JSON.parse(token)).replace(/\p{Surrogate}/gu, "\ufffd");
}

/** @param {string} line */
export function shorten(line) {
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

/**
 * Writes an estimate with two figures that count, as in "≈ 18,000".
 * @param {number | null} tokens
 */
export function estimateText(tokens) {
  if (!tokens) return tokens === null ? "" : "0";
  const step = 10 ** Math.max(0, String(tokens).length - 2);
  return `≈ ${(Math.round(tokens / step) * step).toLocaleString("en")}`;
}

/**
 * @param {number} tokens
 * @param {boolean | undefined} lacksAPart
 * @param {import("./phrases.js").Say} say
 */
export function estimateInWords(tokens, lacksAPart, say) {
  const about = estimateText(tokens);
  return lacksAPart ? say("at least {about}", { about }) : about;
}

/** @param {string} server */
export function serverColour(server) {
  const hash = [...server].reduce(
    (value, letter) => (value * 1500 + (letter.codePointAt(0) ?? 0)) % 65521,
    0,
  );
  return hash % SERVER_COLOURS;
}
