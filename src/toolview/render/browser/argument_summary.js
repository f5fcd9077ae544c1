// A call's arguments on one line. cards/summaries/arguments.py is its twin, and explains the rules.

import { parseString, shorten } from "./row_labels.js";

/** @typedef {string | {literal: string} | ArgumentList | ArgumentMap} Argument */
/** @typedef {Argument[]} ArgumentList */
/** @typedef {Map<string, Argument>} ArgumentMap */

const BLANKS = /[\p{Cc} \u2028\u2029]+/gu;
const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]]|[^\s{}[\]:,"]+/g;
const QUESTION_KEY = /^(?:query|q|sql|command|cmd|pattern|questions?|prompt|expr|logql|jql|thought|element)$/;
const ID_KEY = /^(?:(?:.*[_-])?(?:ids?|uid|uuid|ref|sha|cursor|token)|.*[a-z](?:Ids?|ID|Uid|Token|Cursor))$/s;
const UUID = /^[0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[0-9a-fA-F-]{22}$/;
const NAMING_KEYS = [
  "question",
  "title",
  "name",
  "path",
  "file_path",
  "url",
  "query",
  "content",
  "text",
  "label",
];
const MOST_ITEMS = 8;
const MOST_LEVELS = 3;

/**
 * Gives the arguments with the most informative first: strings bare, and switches as `key=value`.
 * @param {string} source
 * @param {string | null | undefined} cwd
 */
export function summarizeArguments(source, cwd) {
  const members = exactObject(source);
  if (!members) return tidy(source.replace(/^[ \t\r\n]+/, "").split("\n", 1)[0]);
  const parts = [...members]
    .sort((a, b) => rank(...a) - rank(...b))
    .map(([key, value]) => partOf(key, value, cwd));
  return tidy(parts.filter(Boolean).join(" · "));
}

/**
 * @param {string} key
 * @param {Argument} value
 * @param {string | null | undefined} cwd
 */
function partOf(key, value, cwd) {
  if (isLiteral(value)) return `${key}=${value.literal}`;
  const words = wordsOf(value, cwd, MOST_LEVELS);
  if (words !== "." || typeof value !== "string") return words;
  // A lone dot says nothing.
  return value === "." ? `${key}=.` : tidy(value);
}

/**
 * @param {Argument} value
 * @returns {value is {literal: string}}
 */
function isLiteral(value) {
  return typeof value === "object" && "literal" in value;
}

/**
 * @param {string} key
 * @param {Argument} value
 */
function rank(key, value) {
  if (isLiteral(value)) return 4;
  if (QUESTION_KEY.test(key)) return 0;
  if (ID_KEY.test(key) || (typeof value === "string" && UUID.test(value))) return 3;
  return typeof value === "string" ? 1 : 2;
}

/**
 * @param {Argument} value
 * @param {string | null | undefined} cwd
 * @param {number} levels
 * @returns {string | null}
 */
function wordsOf(value, cwd, levels) {
  if (typeof value === "string") return tidy(relative(value, cwd));
  if (isLiteral(value)) return value.literal;
  if (!levels) return null;
  const name = value instanceof Map && NAMING_KEYS.find((key) => typeof value.get(key) === "string");
  if (name) return wordsOf(value.get(name) ?? "", cwd, levels);
  const entries = [...value.entries()];
  const items = entries.slice(0, MOST_ITEMS).map(([key, member]) => {
    const words = wordsOf(member, cwd, levels - 1);
    return words && value instanceof Map ? `${key}=${words}` : words;
  });
  if (entries.length > MOST_ITEMS) items.push("…");
  return items.filter(Boolean).join(", ") || null;
}

/**
 * Reads a JSON object, or gives null. JSON.parse would round its numbers and reorder its keys.
 * @param {string} source
 */
function exactObject(source) {
  try {
    JSON.parse(source);
    const tokens = source.matchAll(JSON_TOKEN);
    const next = () => tokens.next().value?.[0] ?? "";
    const value = exactValue(next(), next);
    return value instanceof Map ? value : null;
  } catch {
    return null;
  }
}

/**
 * @param {string} token
 * @param {() => string} next
 * @returns {Argument}
 */
function exactValue(token, next) {
  if (token === "[") {
    const items = [];
    for (let item = next(); item !== "]"; item = next()) items.push(exactValue(item, next));
    return items;
  }
  if (token === "{") {
    const members = new Map();
    for (let key = next(); key !== "}"; key = next()) members.set(parseString(key), exactValue(next(), next));
    return members;
  }
  return token.startsWith('"') ? parseString(token) : { literal: token };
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
