// While dsh is at the end of a conversation, it stays there, so a card that opens pushes its own head away.

const READER_MOVES = ["wheel", "pointerdown", "keydown", "focusout"];
// After this long, dsh scrolls for new messages and not for the card.
const SETTLING_MS = 1000;

/**
 * Keeps the head of a row in view as its card arrives, until the reader does something else.
 * @param {HTMLElement} row
 * @param {HTMLElement} head
 */
export function keepHeadInView(row, head) {
  const listening = new AbortController();
  const { signal } = listening;
  const show = () => signal.aborted || head.scrollIntoView({ block: "nearest" });
  let grownAt = 0;
  // A frame later, dsh has usually done its own scrolling. On a busy machine it may do more.
  const observer = new ResizeObserver(() => {
    grownAt = performance.now();
    requestAnimationFrame(show);
  });
  const afterScroll = () => performance.now() - grownAt < SETTLING_MS && requestAnimationFrame(show);
  observer.observe(row);
  addEventListener("scroll", afterScroll, { capture: true, passive: true, signal });
  signal.addEventListener("abort", () => observer.disconnect());
  for (const move of READER_MOVES) {
    addEventListener(move, () => listening.abort(), { capture: true, passive: true, signal });
  }
}
