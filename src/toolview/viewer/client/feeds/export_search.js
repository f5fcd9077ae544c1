// The texts in which an export's search looks. sessions/search/text_matching.py does this for the viewer.

import { withoutColours } from "../../../render/browser/ansi.js";
import { shorten } from "../../../render/browser/row_labels.js";
import { placesOfHits } from "../../../render/browser/search_marks.js";
import { withoutPhrases } from "./bilingual.js";

/** @import { PackedRecord } from "./exported.js" */

const BEFORE_A_HIT = 40;
const LINE_WIDTH = 200;
const JSON_ESCAPE = /\\(?:u[0-9a-fA-F]{4}|["\\/nrt])/g;
// <span class="tv-n"> 12</span>
const LINE_NUMBER = /<span class="tv-n">[^<]*/g;
const INLINE_TAG = /<\/?(?:span|a|code|strong|em|s)\b[^>]*>/g;
const OTHER_TAG = /<[^>]*>/g;
/** @type {Record<string, string>} */
const ENTITIES = {
  "&amp;": "&",
  "&lt;": "<",
  "&gt;": ">",
  "&quot;": '"',
  "&#34;": '"',
  "&#39;": "'",
  "&#x27;": "'",
};

/**
 * @param {Partial<PackedRecord>} record
 * @param {string} q
 */
export function lineOfHit(record, q) {
  for (const text of textsOf(record)) {
    const line = lineIn(text, q);
    if (line !== null) return line;
  }
  return null;
}

/**
 * Counts the hits in what was recorded: a message's text, or a call's arguments and result.
 * @param {Partial<PackedRecord>} record
 * @param {string} q
 */
export function countOfHits({ text, sources }, q) {
  return [text, sources?.arguments, sources?.text].flatMap((each) => placesOfHits(each ?? "", q)).length;
}

/**
 * Gives the line of the first hit, from shortly before it. Test vectors hold it equal to Python's `line_in`.
 * @param {string} text
 * @param {string} q
 */
export function lineIn(text, q) {
  const at = inLowerCase(text).indexOf(inLowerCase(q));
  if (at < 0) return null;
  const lineStart = text.slice(0, at).lastIndexOf("\n") + 1;
  // A character takes up to two places in a string, and Python counts characters.
  const nearby = text.slice(Math.max(lineStart, at - 2 * BEFORE_A_HIT), at);
  const start = at - [...nearby].slice(-BEFORE_A_HIT).join("").length;
  const [toLineEnd] = text.slice(start, start + 4 * LINE_WIDTH).split("\n");
  const line = shorten(toLineEnd.trimStart().split("\r")[0].trimEnd());
  return start > lineStart ? `…${line}` : line;
}

/**
 * `toLowerCase` alone gives a sigma another form at the end of a word.
 * @param {string} text
 */
const inLowerCase = (text) => text.toLowerCase().replaceAll("ς", "σ");

/** @param {Partial<PackedRecord>} record */
function* textsOf({ sources, drawn, tables = [], text = "" }) {
  yield text;
  for (const source of Object.values(sources ?? {})) {
    if (!source) continue;
    // Decoded first, since its lines read better.
    yield withoutColours(source.replace(JSON_ESCAPE, (sequence) => JSON.parse(`"${sequence}"`)));
    yield source;
  }
  if (drawn) yield shownText(drawn.html);
  for (const { html } of tables) if (html) yield shownText(html);
}

/**
 * What only the card shows, such as a decoded value. Parsing thousands of cards as HTML would be slow.
 * @param {string} html
 */
function shownText(html) {
  const content = withoutPhrases(html).replace(LINE_NUMBER, "");
  const text = content.replace(INLINE_TAG, "").replace(OTHER_TAG, "\n");
  return text.replace(/&[#\w]+;/g, (entity) => ENTITIES[entity] ?? entity);
}
