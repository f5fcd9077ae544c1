// A list that keeps only the items near the viewport in the DOM, and holds its place as heights change.

import { element } from "../../../render/browser/dom.js";

/** @typedef {{element: HTMLElement, update(): void, seek?(index: number): void, dispose(): void}} Item */

const MARGIN_PX = 500;
const GUESSED_HEIGHT = 28;

export class WindowedList {
  element = element("main", "tv-scroll");
  #rows = element("div", "tv-rows");
  /** @type {number[]} */
  #keys = [];
  #tops = [0];
  #firstMounted = 0;
  /** @type {Map<number, number>} */
  #heights = new Map();
  /** @type {Map<number, Item>} */
  mounted = new Map();
  #create;
  #placedAt = 0;
  /** @type {{key: number, offset: number} | null} */
  #awaited = null;
  #isPinned = false;
  #observer = new ResizeObserver(() => this.#settle(this.#keys));

  /** @param {(key: number) => Item} create */
  constructor(create) {
    this.#create = create;
    this.element.tabIndex = 0;
    this.element.append(this.#rows);
    this.element.addEventListener("scroll", () => this.#scrolled());
    for (const touch of ["wheel", "pointerdown", "keydown"]) {
      this.element.addEventListener(touch, () => this.letGo(), { passive: true });
    }
    this.#observer.observe(this.element);
  }

  get atEnd() {
    const { scrollTop, scrollHeight, clientHeight } = this.element;
    return this.#isPinned || scrollTop + clientHeight >= scrollHeight - 4;
  }

  /** Stops holding the end, or a place, in view. */
  letGo() {
    this.#isPinned = false;
    this.#awaited = null;
  }

  #scrolled() {
    const { scrollTop, scrollHeight, clientHeight } = this.element;
    const hasLeftTheEnd = scrollTop < this.#placedAt && scrollTop + clientHeight < scrollHeight - 4;
    if (this.#isPinned ? hasLeftTheEnd : scrollTop !== this.#placedAt) this.letGo();
    this.#mount();
  }

  /** The first visible item, and how far its top is above the edge. */
  get place() {
    const index = this.#indexAt(this.element.scrollTop + 1);
    return { key: this.#keys[index], offset: this.element.scrollTop - this.#tops[index] };
  }

  /** @param {{key: number, offset: number}} place */
  goTo({ key, offset }) {
    this.reveal(key, "top");
    // Open cards are not drawn yet, and a search may not have found the item yet, so the place is held until the reader moves.
    this.#awaited = { key, offset };
  }

  /** @param {number[]} keys */
  show(keys) {
    this.#settle(keys);
    for (const item of this.mounted.values()) item.update();
  }

  /**
   * @param {number} key
   * @param {"nearest" | "top"} where
   */
  reveal(key, where) {
    const index = this.#keys.indexOf(key);
    if (index < 0) return;
    this.letGo();
    const { scrollTop, clientHeight } = this.element;
    const top = this.#tops[index];
    const onScreen = top >= scrollTop && top + 3 * GUESSED_HEIGHT <= scrollTop + clientHeight;
    if (where === "nearest" && onScreen) return;
    this.element.scrollTop = where === "top" ? top : top - clientHeight / 2;
    this.#placedAt = this.element.scrollTop;
    this.#mount();
  }

  /** Holds the end in view, however items grow, until the reader moves. */
  stayAtEnd() {
    this.#isPinned = true;
    this.#settle(this.#keys);
  }

  get firstVisible() {
    return this.#keys[this.#indexAt(this.element.scrollTop + 1)];
  }

  clear() {
    this.show([]);
    this.#heights.clear();
  }

  dispose() {
    this.clear();
    this.#observer.disconnect();
  }

  /**
   * Lays out these keys, with the first visible item where it was.
   * @param {number[]} keys
   */
  #settle(keys) {
    const { scrollTop } = this.element;
    // The event of a scroll, such as the one to a hit, may still be to come.
    if (scrollTop !== this.#placedAt) this.#awaited = null;
    const before = this.#indexAt(scrollTop + 1);
    const [anchor, offset] = [this.#keys[before], scrollTop - this.#tops[before]];
    // Tops stand up to the first item that is new or has another height.
    let from = 0;
    if (keys === this.#keys) from = keys.length;
    else while (from < keys.length && keys[from] === this.#keys[from]) from++;
    for (const [key, item] of this.mounted) {
      const { height } = item.element.getBoundingClientRect();
      if (height !== this.#heights.get(key)) from = Math.min(from, this.#firstMounted);
      this.#heights.set(key, height);
    }
    this.#keys = keys;
    this.#tops.length = from + 1;
    for (let at = from; at < keys.length; at++) {
      this.#tops.push(this.#tops[at] + (this.#heights.get(keys[at]) || GUESSED_HEIGHT));
    }
    this.#rows.style.height = `${this.#tops[keys.length]}px`;
    const after = keys[before] === anchor ? before : keys.indexOf(anchor);
    const held = after < 0 || scrollTop === 0 ? 0 : this.#tops[after] + offset;
    const wanted = this.#isPinned ? this.element.scrollHeight : (this.#awaitedTop() ?? held);
    if (Math.abs(wanted - scrollTop) > 0.5) this.element.scrollTop = wanted;
    this.#placedAt = this.element.scrollTop;
    this.#mount();
  }

  #awaitedTop() {
    const index = this.#awaited ? this.#keys.indexOf(this.#awaited.key) : -1;
    return this.#awaited && index >= 0 ? this.#tops[index] + this.#awaited.offset : null;
  }

  #mount() {
    const { scrollTop, clientHeight } = this.element;
    const first = this.#indexAt(scrollTop - MARGIN_PX);
    const wanted = this.#keys.slice(first, this.#indexAt(scrollTop + clientHeight + MARGIN_PX) + 1);
    for (const [key, item] of this.mounted) {
      if (!wanted.includes(key)) this.#drop(key, item);
    }
    this.#firstMounted = first;
    this.#rows.style.paddingTop = `${this.#tops[first]}px`;
    let next = this.#rows.firstElementChild;
    for (const key of wanted) {
      const item = this.mounted.get(key) ?? this.#add(key);
      // An element that is already in place is left alone, so that it keeps focus and selection.
      if (item.element === next) next = next.nextElementSibling;
      else this.#rows.insertBefore(item.element, next);
    }
  }

  /** @param {number} key */
  #add(key) {
    const item = this.#create(key);
    this.mounted.set(key, item);
    item.update();
    // Observing from inside the observer's own callback would be reported as a loop.
    requestAnimationFrame(() => item.element.isConnected && this.#observer.observe(item.element));
    return item;
  }

  /**
   * @param {number} key
   * @param {Item} item
   */
  #drop(key, item) {
    if (item.element.contains(document.activeElement)) this.element.focus({ preventScroll: true });
    this.#observer.unobserve(item.element);
    item.dispose();
    item.element.remove();
    this.mounted.delete(key);
  }

  /** @param {number} y */
  #indexAt(y) {
    let [low, high] = [0, Math.max(0, this.#keys.length - 1)];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#tops[middle] <= y) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
