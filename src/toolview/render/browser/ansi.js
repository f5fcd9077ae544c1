// The colour codes of terminals, as in core/ansi.py.

// ESC[1;31m
const COLOUR_CODE = new RegExp(`${String.fromCharCode(0x1b)}\\[[0-9;]{0,64}m`, "g");

/** @param {string} text */
export const withoutColours = (text) => text.replace(COLOUR_CODE, "");
