import { keepingFocus } from "./focus.js";

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * An element. Strings become text nodes, so nothing passed here is ever markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  fill(made, ...children);
  return made;
}

/**
 * Shows the controls that would reorder a text, as `render/control_characters.py` does.
 * @param {string} text
 */
export function visible(text) {
  /** @param {string} control */
  const code = (control) => control.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  return text.replace(/\p{Bidi_Control}/gu, (control) => `⟨U+${code(control)}⟩`);
}

/**
 * Replaces the children of an element. The focus stays among them, if it was there.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const nodes = children.flatMap((child) => (typeof child === "string" ? visible(child) : child) || []);
  keepingFocus(parent, () => parent.replaceChildren(...nodes));
}

/**
 * @param {string} className
 * @param {Child} label
 * @param {(self: HTMLButtonElement) => unknown} onClick
 */
export function button(className, label, onClick) {
  const made = element("button", className, label);
  made.type = "button";
  made.addEventListener("click", () => onClick(made));
  return made;
}

/**
 * @param {string} className
 * @param {Child} label
 * @param {string} href
 */
export function link(className, label, href) {
  const made = element("a", className, label);
  made.href = href;
  return made;
}

/**
 * Like `fill`, but content that is the same stays.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function redraw(parent, ...children) {
  const fresh = element("div", "", ...children);
  if (fresh.innerHTML !== parent.innerHTML) fill(parent, ...fresh.childNodes);
}

/** @type {Record<string, string>} */
const ICON_PATHS = {
  chevron: "M6 4l4 4-4 4",
  read: "M4 2h5.5L12.5 5v9H4zM9.5 2v3h3M6.2 8.3h4M6.2 10.8h4",
  edit: "M3 13l.6-3L11 2.6 13.4 5 6 12.4zM9.6 4l2.4 2.4",
  search: "M11.5 7a4.5 4.5 0 11-9 0 4.5 4.5 0 019 0zM10.3 10.3l3.3 3.3",
  execute: "M2 3h12v10H2zM4.6 6.2l2 1.8-2 1.8M8.4 10h3",
  fetch: "M14 8A6 6 0 112 8a6 6 0 0112 0zM2 8h12M8 2c-3 3.3-3 8.7 0 12M8 2c3 3.3 3 8.7 0 12",
  other: "M5.8 2v3M10.2 2v3M3.8 5h8.4v2.6a4.2 4.2 0 01-8.4 0zM8 11.8V14.5",
};

/** @param {string} name */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  svg.setAttribute("class", `tv-icon tv-icon-${name === "chevron" ? "chevron" : "kind"}`);
  path.setAttribute("d", ICON_PATHS[name] ?? ICON_PATHS.other);
  svg.append(path);
  return svg;
}
