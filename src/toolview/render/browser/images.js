// The images of a card.

import { copyFeedback } from "./buttons.js";
import { button, element } from "./dom.js";

/** @import { MenuItem } from "./menu.js" */
/** @import { Say } from "./phrases.js" */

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
  for (const image of root.querySelectorAll("img")) makeZoomable(image, say);
  root.querySelectorAll("img[data-image]").forEach(async (image) => {
    try {
      image.setAttribute("src", await loaders[Number(image.getAttribute("data-image"))]());
    } catch {
      image.replaceWith(element("div", "tv-quiet", say("The image is not available.")));
    }
  });
}

/** @param {HTMLElement} root */
export const imagesIn = (root) =>
  /** @type {HTMLImageElement[]} */ ([...root.querySelectorAll(".tv-zoom > img")]);

/**
 * @param {HTMLElement} root
 * @param {Say} say
 * @returns {MenuItem[]}
 */
export function imageMenuItems(root, say) {
  const images = imagesIn(root);
  return images.map((image, at) => ({
    label: images.length > 1 ? say("Copy image {n}", { n: at + 1 }) : say("Copy image"),
    run: () => copyFeedback(() => asPng(image), say),
  }));
}

/**
 * PNG is the one kind of image that every browser's clipboard takes.
 * @param {HTMLImageElement} image
 */
export async function asPng(image) {
  await image.decode();
  const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight);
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
    const whole = element("dialog", "tv-whole-image", image.cloneNode());
    whole.addEventListener("click", () => whole.close());
    whole.addEventListener("close", () => whole.remove());
    zoom.after(whole);
    whole.showModal();
  });
  zoom.title = say("Show at full size");
  image.replaceWith(zoom);
  zoom.append(image);
}
