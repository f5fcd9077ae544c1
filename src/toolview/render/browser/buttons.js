// The small controls of an open row: copy, fold, and raw text of any size.

import { button, element, fill } from "./dom.js";
import { keepFocusInView, keepingFocus } from "./focus.js";

/** @import { Say } from "./phrases.js" */

/** @typedef {string | Blob | null} Copyable */

const RAW_STEP = 100_000;
export const FEEDBACK_MS = 1500;

/**
 * @param {() => Promise<Copyable>} source
 * @param {Say} say
 */
export function copyButton(source, say, label = say("Copy")) {
  const made = button("tv-action", label, async (self) => {
    fill(self, await copyFeedback(source, say));
    setTimeout(() => fill(self, label), FEEDBACK_MS);
  });
  made.setAttribute("aria-live", "polite");
  return made;
}

/**
 * Copies a text or an image, and says in a word how that went.
 * @param {() => Promise<Copyable>} source
 * @param {Say} say
 */
export async function copyFeedback(source, say) {
  try {
    const content = await source();
    if (!content) return say("No text to copy");
    if (typeof content === "string") await writeClipboard(content);
    else await navigator.clipboard.write([new ClipboardItem({ [content.type]: content })]);
    return say("Copied");
  } catch {
    return say("Could not copy");
  }
}

/** @param {string} text */
async function writeClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page served over plain HTTP has no clipboard API, and a host's frame may be refused it.
    copyByCommand(text);
  }
}

/** Whether the page may use the clipboard API, which alone can take an image. */
export function canCopyImages() {
  const policy = /** @type {any} */ (document).featurePolicy;
  return Boolean(navigator.clipboard) && (policy?.allowsFeature("clipboard-write") ?? true);
}

/** @param {string} text */
function copyByCommand(text) {
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  if (!isCopied) throw new Error("the browser refused to copy");
}

/** @param {Element} box */
export const isClipped = (box) => box.scrollHeight > box.clientHeight + 2;

/**
 * Gives a box that CSS clips a button to grow it, for as long as it has more than it shows.
 * @param {Element} box
 * @param {Say} say
 * @param {Set<string>} grown remembers the choice under `key`, across redraws
 * @param {string} key
 * @returns {() => void} stops watching the box
 */
export function foldable(box, say, grown, key) {
  const toggle = button("tv-grow", "", () => {
    grow(!grown.has(key));
    if (grown.has(key)) return keepFocusInView(box);
    // A card that shrinks from far below its top would leave the screen.
    box.scrollIntoView({ block: "nearest" });
  });
  const measure = () => {
    const clipped = isClipped(box);
    box.classList.toggle("tv-clipped", clipped);
    toggle.hidden = !clipped && !grown.has(key);
  };
  /** @param {boolean} on */
  const grow = (on) => {
    grown[on ? "add" : "delete"](key);
    box.classList.toggle("tv-grown", on);
    fill(toggle, on ? say("Show less") : say("Show more"));
    measure();
  };
  // Focus on something below the fold scrolls the box, which would leave its top out of reach.
  box.addEventListener("scroll", () => box.scrollTop > 0 && grow(true));
  box.after(toggle);
  grow(grown.has(key));
  const observer = new ResizeObserver(measure);
  for (const child of box.children) observer.observe(child);
  return () => observer.disconnect();
}

/**
 * Text as it is. A huge one is added a step at a time, so that the page never freezes.
 * @param {string} text
 * @param {Say} say
 * @param {number} [reach] how many characters to show at least
 */
export function rawText(text, say, reach = 0) {
  const pre = element("pre", "tv-raw");
  const note = element("div", "tv-note tv-cut");
  let shown = 0;
  const extend = () => {
    const next = text.slice(shown, shown + Math.max(RAW_STEP, shown, reach));
    pre.append(element("span", "", next));
    shown += next.length;
    const amount = say("Showing {shown} of {total} characters. Cut by this display.", {
      shown,
      total: text.length,
    });
    if (shown < text.length) fill(note, amount, button("tv-action", say("Load more"), extend));
    else keepingFocus(whole, () => note.remove());
  };
  const whole = element("div", "", pre, note);
  pre.tabIndex = 0;
  extend();
  return text ? whole : element("div", "tv-note tv-quiet", say("no text"));
}
