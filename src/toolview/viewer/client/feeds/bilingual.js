// render/translation.py writes each phrase of an exported card in both languages, between these marks.

const BILINGUAL = /\ufdd0([^\ufdd1]*)\ufdd1([^\ufdd2]*)\ufdd2/g;

/**
 * @param {string} html
 * @param {boolean} isChinese
 */
export const inOneLanguage = (html, isChinese) => html.replace(BILINGUAL, isChinese ? "$2" : "$1");

/** @param {string} html */
export const withoutPhrases = (html) => html.replace(BILINGUAL, "");
