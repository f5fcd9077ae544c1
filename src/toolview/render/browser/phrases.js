// Phrases are written in English where they are used. The catalog is the one that Python reads.

import CHINESE from "../../locale/zh.json" with { type: "json" };

/** @typedef {(template: string, values?: Record<string, string | number>) => string} Say */

/**
 * Makes the function that words phrases in a language. English is the fallback.
 * @param {string} language a tag such as `zh-CN`
 * @returns {Say}
 */
export function speaker(language) {
  /** @type {Record<string, string>} */
  const phrases = language.toLowerCase().startsWith("zh") ? CHINESE : {};
  return (template, values = {}) => {
    const [one, many = one] = (phrases[template] ?? template).split("|");
    return (values.n === 1 ? one : many).replace(/\{(\w+)\}/g, (_, key) => values[key].toLocaleString("en"));
  };
}
