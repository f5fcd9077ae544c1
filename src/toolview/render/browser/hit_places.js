// Where each hit of a call is shown. A card may be cut, or leave out the arguments; the raw texts hold all.

import { placesOfHits } from "./search_marks.js";

/**
 * @typedef {object} HitPlace
 * @property {"card" | "result" | "arguments"} part
 * @property {number} index among the hits of that part
 */

/**
 * Lists a call's hits in the order in which they are visited.
 * @param {string} wanted
 * @param {{marked: number, isCut: boolean}} card
 * @param {{result: string, args: string}} raw
 * @returns {HitPlace[]}
 */
export function hitPlaces(wanted, card, raw) {
  const inCard = placesInPart("card", card.marked);
  const inResult = placesInPart("result", placesOfHits(raw.result, wanted).length);
  const inArguments = placesInPart("arguments", placesOfHits(raw.args, wanted).length);
  const inRaw = [...inResult, ...inArguments];
  if (inCard.length >= inRaw.length) return inCard;
  if (!card.isCut && inCard.length >= inResult.length) return [...inCard, ...inRaw.slice(inCard.length)];
  // Nothing tells which hits the card lacks, so only the first is shown there.
  if (inCard.length > inArguments.length) return [inCard[0], ...inRaw.slice(1)];
  return inRaw;
}

/**
 * @param {HitPlace["part"]} part
 * @param {number} count
 * @returns {HitPlace[]}
 */
const placesInPart = (part, count) => Array.from({ length: count }, (_, index) => ({ part, index }));
