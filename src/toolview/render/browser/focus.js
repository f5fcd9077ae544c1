// The keyboard's place, kept while the page is redrawn around it.

const CONTROLS = "a[href], button:enabled, summary, input, select, [tabindex]";

/**
 * Runs a change that may remove the focused control. Its successor then gets the focus, or else a neighbour.
 * @param {Element} root what the change redraws
 * @param {() => void} change
 */
export function keepingFocus(root, change) {
  const focused = document.activeElement;
  if (!focused || focused === root || !root.contains(focused)) return change();
  const before = controlsIn(root);
  change();
  if (document.activeElement === focused && focused.checkVisibility()) return;
  const heir = successorOf(focused, before, controlsIn(root)) ?? controlNear(root);
  heir?.focus({ preventScroll: true });
}

/**
 * A box that grows pushes the button under it off the screen. The box then takes the focus from that button.
 * @param {Element | null} box
 */
export function keepFocusInView(box) {
  const focused = document.activeElement;
  if (!(box instanceof HTMLElement) || !focused || !box.parentElement?.contains(focused)) return;
  const { left, top } = focused.getBoundingClientRect();
  if (focused.contains(document.elementFromPoint(left + 2, top + 2))) return;
  box.tabIndex = -1;
  box.focus({ preventScroll: true });
}

/** @param {Element} root */
function controlsIn(root) {
  const controls = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(CONTROLS)]);
  return controls.filter((control) => control.checkVisibility());
}

/**
 * @param {Element} lost
 * @param {Element[]} before
 * @param {HTMLElement[]} after
 * @returns {HTMLElement | undefined}
 */
function successorOf(lost, before, after) {
  /** @param {Element} control */
  const isAlike = (control) => identityOf(control) === identityOf(lost);
  const same = after.filter(isAlike)[before.filter(isAlike).indexOf(lost)];
  // A card grows in its middle, so its buttons keep their distance from the end.
  return same ?? after.at(before.indexOf(lost) - before.length) ?? after[0];
}

/** @param {Element} control */
function identityOf(control) {
  const isBox = control.matches("[tabindex]");
  return `${control.className} ${control.getAttribute("href") ?? (isBox ? "" : control.textContent)}`;
}

/**
 * @param {Element} emptied
 * @returns {HTMLElement | undefined}
 */
function controlNear(emptied) {
  const parent = emptied.parentElement;
  return parent ? (controlsIn(parent)[0] ?? controlNear(parent)) : undefined;
}
