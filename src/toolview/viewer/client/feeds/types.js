// What the page reads. viewer/feed.py writes these.

/** @import { WholeTable } from "../../../render/browser/table_order.js" */
/** @import { Drawn } from "../../../render/browser/body.js" */
/** @import { State } from "../../../render/browser/row_labels.js" */

/**
 * @typedef {{agent: string | null, id: string | null, title: string | null, cwd: string | null, parent: string | null}} Info
 * @typedef {Info & {key: string, modified: number}} Listed
 * @typedef {{name: string | null, server: string | null, tool: string | null, offered: boolean, group: string}} Tool
 *
 * @typedef {{group: string, server: string | null, tool: string | null, offered: number, called: number, failed: number, ms: number}} Totals
 * @typedef {Totals & {tools: Totals[]}} ServerTotals
 *
 * @typedef {object} Listing a whole session, or what changed in it
 * @property {boolean} whole
 * @property {string} [version]
 * @property {Info} info
 * @property {string[]} problems
 * @property {{input: number, cached: number, output: number}} tokens
 * @property {[string | null, string | null, string | null, boolean, string][]} tools
 * @property {any[][]} entries
 * @property {ServerTotals[]} totals of the whole session, with what took longest first
 * @property {number[][]} [chunks] the positions in each chunk of an export
 * @property {{masked: number | null, filtered: boolean, hasImages: boolean}} [export]
 *
 * @typedef {{at: number, inherited: boolean, role: "user" | "assistant" | "reasoning"}} MessageEntry
 * @typedef {{at: number, inherited: boolean, role?: undefined, tool: Tool, state: State, failed: boolean, ms: number | null, parent: number | null}} CallEntry
 * @typedef {MessageEntry | CallEntry} Entry
 *
 * @typedef {{number?: number, kind?: string, summary?: string | null, result?: string | null, looksFailed?: boolean, tokens?: number | null, manyTokens?: number | null, tokensLackAPart?: boolean, child?: string | null, html?: string, rest?: string}} Details
 * @typedef {{arguments: string, text: string | null, card: string | null}} Sources
 *
 * @typedef {{q: string, suspect: boolean}} Question the filters that need the calls themselves
 *
 * @typedef {[at: number, line: string, count: number][]} Hits the entries that a step of a search found
 *
 * @typedef {object} Feed one session
 * @property {(onListing: (listing: Listing) => void, onTrouble: (trouble: string | null) => void) => () => void} follow
 * @property {(at: number) => Promise<Details>} details
 * @property {(at: number, limit: number) => Promise<Drawn>} draw
 * @property {(at: number) => Promise<Sources>} sources
 * @property {(at: number) => Promise<WholeTable[]>} tables
 * @property {(number: number) => Promise<string>} [markdown] one call to share, where Python can mask it
 * @property {(from: number) => AsyncIterable<[at: number, tokens: number | null, lacksAPart: boolean][]>} tokens estimates, in steps
 * @property {(question: Question, among?: number[]) => AsyncIterable<Hits>} search
 */

export {};
