// The reader's place among all the hits of a search. One call may hold many.

export class HitCursor {
  /** @type {number[]} the entries that the search shows */
  entries = [];
  /** @type {{at: number, index: number} | null} */
  place = null;
  /** @type {Map<number, number>} the hits in each entry's recorded texts */
  searchedCounts = new Map();
  /** @type {Map<number, number>} those of entries that were opened, since a card may show more */
  #shownCounts = new Map();

  reset() {
    this.place = null;
    this.#shownCounts.clear();
  }

  /**
   * An entry that was found counts at least once, even if only its name matches.
   * @param {number} at
   */
  countOf(at) {
    return Math.max(1, this.#shownCounts.get(at) ?? this.searchedCounts.get(at) ?? 1);
  }

  /**
   * @param {number} at
   * @param {number} count
   */
  correctCount(at, count) {
    this.#shownCounts.set(at, count);
    if (this.place?.at === at) this.place.index = Math.min(this.place.index, this.countOf(at) - 1);
  }

  /**
   * Gives the hit after or before this one. It wraps around at the ends.
   * @param {1 | -1} direction
   * @param {number | null} current the entry that has the keyboard, which may have moved on
   */
  neighbour(direction, current) {
    const { entries, place } = this;
    const here = current === null ? -1 : entries.indexOf(current);
    const last = entries[entries.length - 1];
    if (here < 0)
      return direction > 0 ? { at: entries[0], index: 0 } : { at: last, index: this.countOf(last) - 1 };
    if (place?.at !== current) return { at: entries[here], index: 0 };
    const index = place.index + direction;
    if (index >= 0 && index < this.countOf(place.at)) return { at: place.at, index };
    const at = entries[(here + direction + entries.length) % entries.length];
    return { at, index: direction > 0 ? 0 : this.countOf(at) - 1 };
  }

  /** Which hit this is, from 1, and how many there are. Null until one has been visited. */
  get progress() {
    if (!this.place) return null;
    let [shown, all] = [0, 0];
    for (const at of this.entries) {
      if (at === this.place.at) shown = all + this.place.index + 1;
      all += this.countOf(at);
    }
    return shown ? { shown, all } : null;
  }
}
