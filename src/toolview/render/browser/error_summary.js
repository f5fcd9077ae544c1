// The cause of an error, on one line. cards/summaries/error.py is its twin, and explains the rules.

import { withoutColours } from "./ansi.js";
import { parseString, shorten } from "./row_labels.js";

const READ_CHARACTERS = 20_000;
const CAUSE_PREFIX =
  /^(?:(?:Error|M(?:CP|cp) error:? -?[0-9]+|Error (?:executing|calling) tool [^ :]+|Tool '[^']+' execution failed): +)+/;
const ANNOUNCES = /^(?:#+ *|\*\*)?(?:[a-z]+ )?(?:errors?|stderr|caused by)(?::|\*\*|:\*\*)?$/i;
const SAYS_NOTHING =
  /^(?:[ -/:-@[-`{-~]*|#+ .*|<[/]?[a-z0-9_-]+>|(?:script|command|tool)(?: call)? failed(?: with (?:exit )?(?:code|status) [0-9]+)?(?:\.|:|: .*)?|error at (?:row|line)[ :0-9,]*(?:col[a-z]*[ :0-9]*)?|tool call error: .*|exit[ _]code:? [0-9]+|wall time.*|(?:output|stdout):|```.*|"[a-z_]+": (?:""|null|[{[]),?|>? *[0-9]+ \|.*|(?:\([a-z]+:[0-9]+\) )?(?:npm )?[a-z]*warn(?:ing)?\b.*)$/is;
const ONLY_A_STATUS = /^(?:request failed(?: with status(?: code)? [0-9]+)?|http [0-9]{3}|undefined)$/i;
const ENDS_IN_A_STATUS = /^(?:[a-z -]{0,60}:? )?\(?[45][0-9]{2}\)?$/i;
const EXPLANATION = /^(?:message|reason|detail): (.+)$/is;
const COUNTS_INVALID_FIELDS = /^(?:.*: )?([0-9]+ validation errors?) for [^ ]+$/s;
const INVALID_FIELD =
  /"path" *: *\[(?:[^\][]{0,200},)?[ \r\n]*"([\w.-]{1,60})"[ \r\n]*\],[ \r\n]*"message" *:/;
const QUOTES_A_COMMAND = ": Command failed: ";
const PRINTED_ERROR = /^(?:[a-z]*error|fatal): /i;
const LEADS_TO_THE_CAUSE = /:(?: Code: [0-9]+\.)?$/;
const LONG_HASH = /\b((?:0x)?[0-9a-f]{8})[0-9a-f]{56}\b/g;
const LONG_QUERY = /(https?:\/\/[^ ?]{1,200}\?)[\w%&=+.~-]{60,2000}(?= [^ ])/gu;
const TROUBLE = /error|exception:|fail|not found|denied|no such|cannot/i;
const JSON_STRING = String.raw`("(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})+")`;
const MESSAGES = [
  "message",
  "error",
  "detail",
  "error_description",
  "error_message",
  "errorMessage",
  "err",
  "reason",
  "stderr",
  "value",
  "summary",
  "msg",
  "errorSummary",
  "details",
].map((key) => new RegExp(`"${key}" *: *${JSON_STRING}`));
MESSAGES.push(new RegExp(String.raw`"(?:errors|errorMessages)" *: *\[[ \r\n]*${JSON_STRING}`));
MESSAGES.push(new RegExp(`"Message" *: *${JSON_STRING}`));
const FIRST_DETAIL = new RegExp(
  String.raw`"[a-z_]{0,30}[eE]rrors" *: *\[[ \r\n]*(?:\{[^{}]{0,300}?"message" *: *)?${JSON_STRING}`,
);
const ONLY_INVALID = /^(?:(?:[a-z]+ )?validation (?:failed|errors?)\.?|invalid (?:request|input)\.?)$/i;

/**
 * Finds the line of an error that says what went wrong.
 * @param {string} text
 */
export function summarizeError(text) {
  const start = withoutColours(text.slice(0, READ_CHARACTERS))
    .replace(/^[ \t\r\n]+/, "")
    .replace(CAUSE_PREFIX, "");
  const message = /^[{[]/.test(start) ? messageInJson(start) : null;
  const whole = message ?? start;
  const lines = whole
    .split(/[\r\n]/)
    .map((line) => line.replace(/^[ \t]+|(?<![ \t])[ \t]+$/g, "").replace(CAUSE_PREFIX, ""))
    .filter(Boolean);
  if (!lines.length) return null;
  const cause = lineOfTheCause(lines);
  const [line] = withJsonInWords(cause, whole)
    .replace(/^- /, "")
    .replace(LONG_HASH, "$1…")
    .replace(LONG_QUERY, "$1…")
    .trimStart()
    .split(/[\r\n]/);
  return shorten(line.trim()) || null;
}

/**
 * Puts a message in the place of the JSON that a line opens or ends with.
 * @param {string} cause
 * @param {string} whole
 */
function withJsonInWords(cause, whole) {
  const below = /[[{]$/.test(cause) ? messageInJson(whole) : null;
  if (below) return cause.slice(0, -1) + below;
  const within = cause.includes('{"') ? messageInJson(cause) : null;
  return within ? cause.slice(0, cause.indexOf('{"')) + within : cause;
}

/** @param {string} text */
function messageInJson(text) {
  const members = MESSAGES.flatMap((pattern) => pattern.exec(text)?.[1] ?? []);
  const messages = members.map(parseString);
  const message = messages.find((each) => !ONLY_A_STATUS.test(each)) ?? messages[0] ?? null;
  const field = INVALID_FIELD.exec(text);
  const isOfTheFirst = field && message === messages[0] && text.indexOf('"message"') > field.index;
  if (message && isOfTheFirst) return `${field[1]}: ${message}`;
  const detail = message && ONLY_INVALID.test(message) ? FIRST_DETAIL.exec(text) : null;
  return detail ? [...new Set([message, parseString(detail[1])])].join(": ") : message;
}

/** @param {string[]} all */
function lineOfTheCause(all) {
  const [explanation] = all.slice(1).flatMap((line) => EXPLANATION.exec(line)?.[1] ?? []);
  if (explanation && ENDS_IN_A_STATUS.test(all[0])) return `${all[0]} ${explanation}`;
  const counted = COUNTS_INVALID_FIELDS.exec(all[0]);
  if (counted && all[2]?.includes(" [type=")) {
    return `${counted[1]}: ${all[1]}: ${all[2].split(" [type=")[0]}`;
  }
  const printed = all[0].includes(QUOTES_A_COMMAND) && all.slice(1).find((line) => PRINTED_ERROR.test(line));
  if (printed) return printed;
  const announced = all.slice(0, -1).findIndex((line) => ANNOUNCES.test(line));
  const startsWithFiller = SAYS_NOTHING.test(all[0]) || announced === 0;
  const lines = startsWithFiller ? all.slice(announced + 1) : all;
  const informative = lines.filter((line) => !SAYS_NOTHING.test(line));
  if (!informative.length) return lines[0];
  if (informative[0].startsWith("Traceback (most recent")) return informative[informative.length - 1];
  if (LEADS_TO_THE_CAUSE.test(informative[0]) && informative.length > 1) {
    return informative.slice(1).find((line) => TROUBLE.test(line)) ?? informative.slice(0, 2).join(" ");
  }
  const isAmongOutput = startsWithFiller && announced < 0;
  return informative.find((line) => isAmongOutput && TROUBLE.test(line)) ?? informative[0];
}
