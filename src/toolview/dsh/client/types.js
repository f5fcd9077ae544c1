// The parts of dsh's browser API that the plugin touches.

/**
 * @template T
 * @typedef {{getSnapshot(): T, subscribe(listener: () => void): () => void}} Store
 */

/**
 * @typedef {{event?: {type?: string, data?: any}}} WindowEntry
 * @typedef {{entries: WindowEntry[]}} EventWindow
 *
 * @typedef {object} Sessions
 * @property {Store<{byId: Record<string, unknown>}>} list
 * @property {(id: string) => {eventSource?: Store<EventWindow>} | undefined} binding
 *
 * @typedef {object} Slots
 * @property {(seat: string, setup: () => () => void) => void} inject
 * @property {(options: {name: string, key: string, priority: number}, view: unknown) => () => void} register
 * @property {(seat: string) => {options: {key?: string}}[]} entries
 * @property {(seat: string, listener: () => void) => () => void} [subscribe]
 *
 * @typedef {{slots: Slots, sessions: Sessions}} Context
 *
 * @typedef {{type: string, text?: string, attachment?: object}} ContentBlock
 *
 * @typedef {object} CallBlock
 * @property {"tool-result"} [kind]
 * @property {string} [argsRaw]
 * @property {{name: string, argsRaw: string} | null} [call]
 * @property {number} [time]
 * @property {number | null} [callTime]
 * @property {ContentBlock[]} [content]
 * @property {boolean} [isError]
 * @property {{code?: string}} [error]
 *
 * @typedef {{expanded: boolean, toggle: () => void}} Disclosure
 *
 * @typedef {object} SeatProps
 * @property {string} callId
 * @property {string} toolName
 * @property {"preparing" | "start" | "result"} [phase]
 * @property {CallBlock} block
 * @property {string} [cwd]
 * @property {(attachment: object) => Promise<string>} loadImage
 * @property {() => Disclosure} [useDisclosure]
 * @property {() => void} [inspect]
 */

export {};
