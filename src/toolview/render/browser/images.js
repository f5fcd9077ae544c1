// The images of a card.

import { canCopyImages, copyFeedback } from "./buttons.js";
import { button, element } from "./dom.js";

/** @import { MenuItem } from "./menu.js" */
/** @import { Say } from "./phrases.js" */

/** @typedef {HTMLImageElement | HTMLCanvasElement} Picture */

/**
 * A frame for one of a result's images, where no engine has drawn one.
 * @param {number} index
 * @param {Say} say
 */
export function emptyPicture(index, say) {
  const image = element("img", "");
  image.alt = say("Image");
  image.dataset.image = String(index);
  return element("figure", "tv-picture", image);
}

/**
 * @param {HTMLElement} root
 * @param {(() => Promise<string>)[]} loaders
 * @param {Say} say
 */
export function fillImages(root, loaders, say) {
  for (const image of root.querySelectorAll("img")) {
    makeZoomable(image, say);
    hideUntilLoaded(image);
    image.addEventListener("error", () => paintOnCanvas(image, say));
  }
  root.querySelectorAll("img[data-image]").forEach(async (image) => {
    try {
      image.setAttribute("src", await loaders[Number(image.getAttribute("data-image"))]());
    } catch {
      showAsMissing(image, say);
    }
  });
}

/**
 * A browser draws an image that has no source yet as a broken one.
 * @param {HTMLImageElement} image
 */
function hideUntilLoaded(image) {
  if (image.naturalWidth) return;
  image.classList.add("tv-unloaded");
  image.addEventListener("load", () => image.classList.remove("tv-unloaded"));
}

/**
 * A host's policy may forbid every image source. A canvas needs none.
 * @param {HTMLImageElement} image
 * @param {Say} say
 */
async function paintOnCanvas(image, say) {
  try {
    const bytes = Uint8Array.from(atob(image.src.split(",")[1]), (letter) => letter.charCodeAt(0));
    const canvas = copyOf(await createImageBitmap(new Blob([bytes])));
    Object.assign(canvas, { role: "img", ariaLabel: image.alt });
    image.replaceWith(canvas);
  } catch {
    showAsMissing(image, say);
  }
}

/** @param {ImageBitmap | HTMLCanvasElement} source */
function copyOf(source) {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: source.width,
    height: source.height,
  });
  canvas.getContext("2d")?.drawImage(source, 0, 0);
  return canvas;
}

/**
 * @param {Element} image
 * @param {Say} say
 */
function showAsMissing(image, say) {
  image.closest(".tv-zoom")?.replaceWith(element("div", "tv-quiet", say("The image is not available.")));
}

/** @param {HTMLElement} root */
export const imagesIn = (root) => /** @type {Picture[]} */ ([...root.querySelectorAll(".tv-zoom > *")]);

/**
 * @param {HTMLElement} root
 * @param {Say} say
 * @returns {MenuItem[]}
 */
export function imageMenuItems(root, say) {
  const images = canCopyImages() ? imagesIn(root) : [];
  return images.map((image, at) => ({
    label: images.length > 1 ? say("Copy image {n}", { n: at + 1 }) : say("Copy image"),
    run: () => copyFeedback(() => asPng(image), say),
  }));
}

/**
 * PNG is the one kind of image that every browser's clipboard takes.
 * @param {Picture} image
 */
export async function asPng(image) {
  if (image instanceof HTMLImageElement) await image.decode();
  const { width, height } = await createImageBitmap(image);
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob({ type: "image/png" });
}

/**
 * Makes an image a button that shows it at full size, over the page.
 * @param {HTMLImageElement} image
 * @param {Say} say
 */
function makeZoomable(image, say) {
  const zoom = button("tv-zoom", null, () => {
    const canvas = zoom.querySelector("canvas");
    const whole = element("dialog", "tv-whole-image", canvas ? copyOf(canvas) : image.cloneNode());
    whole.addEventListener("click", () => whole.close());
    whole.addEventListener("close", () => whole.remove());
    zoom.after(whole);
    whole.showModal();
  });
  zoom.title = say("Show at full size");
  image.replaceWith(zoom);
  zoom.append(image);
}
