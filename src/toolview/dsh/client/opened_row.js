// While dsh is at the end of a conversation, it stays there, so a card that opens pushes its own head away.

const READER_MOVES = ["wheel", "pointerdown", "keydown", "focusout"];

/**
 * Keeps the head of a row in view as its card arrives, until the reader does something else.
 * @param {HTMLElement} row
 * @param {HTMLElement} head
 */
export function keepHeadInView(row, head) {
  const listening = new AbortController();
  const { signal } = listening;
  const show = () => signal.aborted || head.scrollIntoView({ block: "nearest" });
  // A frame later, dsh has done its own scrolling.
  const observer = new ResizeObserver(() => requestAnimationFrame(show));
  observer.observe(row);
  signal.addEventListener("abort", () => observer.disconnect());
  for (const move of READER_MOVES) {
    addEventListener(move, () => listening.abort(), { capture: true, passive: true, signal });
  }
}
