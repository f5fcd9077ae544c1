// An export's own data, as a feed. Chunks are unpacked when a row needs them.

import { inOneLanguage } from "./bilingual.js";
import { countOfHits, lineOfHit } from "./export_search.js";

/** @import { WholeTable } from "../../../render/browser/table_order.js" */
/** @import { Drawn } from "../../../render/browser/body.js" */
/** @import { Details, Feed, Hits, Listing, Sources } from "./types.js" */

/** @typedef {Details & {text?: string, resultInChinese?: string | null, sources: Sources, drawn: Drawn, tables: WholeTable[]}} PackedRecord */

const CHUNKS_KEPT = 8;

/** @param {string} id */
function unpack(id) {
  const binary = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export const isExport = () => document.getElementById("listing") !== null;

/** @implements {Feed} */
export class PackedFeed {
  #chinese;
  /** @type {Map<number, number>} */
  #chunkOf = new Map();
  /** @type {Map<number, Promise<Record<string, PackedRecord>>>} */
  #unpacked = new Map();

  /** @param {string} lang */
  constructor(lang) {
    this.#chinese = lang.startsWith("zh");
  }

  /** @type {Feed["follow"]} */
  follow(onListing) {
    unpack("listing").then((/** @type {Listing} */ listing) => {
      listing.chunks?.forEach((positions, chunk) => {
        for (const at of positions) this.#chunkOf.set(at, chunk);
      });
      onListing(listing);
    });
    return () => {};
  }

  /** @param {number} at */
  async #record(at) {
    const chunk = this.#chunkOf.get(at) ?? 0;
    const records = this.#unpacked.get(chunk) ?? unpack(`chunk-${chunk}`);
    this.#unpacked.delete(chunk);
    this.#unpacked.set(chunk, records);
    if (this.#unpacked.size > CHUNKS_KEPT) this.#unpacked.delete([...this.#unpacked.keys()][0]);
    return /** @type {PackedRecord} */ ((await records)[at]);
  }

  /** @param {number} at */
  async details(at) {
    const { result, resultInChinese, ...others } = await this.#record(at);
    const { number, kind, summary, looksFailed, manyTokens, tokensLackAPart, html, rest } = others;
    return {
      number,
      kind,
      summary,
      result: this.#chinese ? resultInChinese : result,
      looksFailed,
      manyTokens,
      tokensLackAPart,
      html,
      rest,
    };
  }

  /** @param {number} at */
  async draw(at) {
    const { drawn } = await this.#record(at);
    return { ...drawn, html: inOneLanguage(drawn.html, this.#chinese) };
  }

  /** @param {number} at */
  async sources(at) {
    return (await this.#record(at)).sources;
  }

  /** @param {number} at */
  async tables(at) {
    const { tables } = await this.#record(at);
    return tables.map((table) => ({
      ...table,
      html: table.html && inOneLanguage(table.html, this.#chinese),
    }));
  }

  /** @type {Feed["tokens"]} */
  async *tokens() {
    for (const chunk of new Set(this.#chunkOf.values())) {
      /** @type {Record<string, Partial<PackedRecord>>} */
      const records = await unpack(`chunk-${chunk}`);
      yield Object.entries(records).map(([at, { tokens = null, tokensLackAPart = false }]) => [
        Number(at),
        tokens,
        tokensLackAPart,
      ]);
    }
  }

  /** @type {Feed["search"]} */
  async *search({ q, suspect }) {
    for (const chunk of new Set(this.#chunkOf.values())) {
      /** @type {Record<string, Partial<PackedRecord>>} */
      const records = await unpack(`chunk-${chunk}`);
      /** @type {Hits} */
      const hits = [];
      for (const [at, record] of Object.entries(records)) {
        const line = suspect && !record.looksFailed ? null : lineOfHit(record, q);
        if (line !== null) hits.push([Number(at), line, countOfHits(record, q)]);
      }
      yield hits;
    }
  }
}
