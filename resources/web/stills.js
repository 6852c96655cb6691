/** The still pictures, which can be paged while the runtime starts, and even while they are being parsed. */

import { byId, make } from "./dom.js";

/** @returns {HTMLElement[]} The stills of a step, which is counted from 1. */
export function stillsOf(/** @type {number} */ step) {
  return [...(document.getElementById(`step-${step}`)?.querySelectorAll("figure") ?? [])];
}

/** @returns {number[]} For each still of a step, the presses of the clicker that lead to it. */
export function pressesOf(/** @type {number} */ step) {
  return stillsOf(step).map((still) => Number(still.dataset.presses));
}

/** Shows the still of a step after so many presses. */
export function showStill(/** @type {number} */ step, /** @type {number} */ presses) {
  const still = stillsOf(step).find((each) => Number(each.dataset.presses) === presses);
  const wanted = [document.getElementById(`step-${step}`), still];
  for (const each of byId("main").querySelectorAll(".step, .step figure")) {
    each.classList.toggle("current", wanted.includes(/** @type {HTMLElement} */ (each)));
  }
}

/** Cuts the still on show into its figures, which a phone shows one above the other. */
export function stackStill() {
  const still = byId("main").querySelector("figure.current");
  const picture = still?.querySelector("img");
  if (!picture?.dataset.panels || still?.querySelector(".stacked")) return;
  const [width, height] = ["width", "height"].map((side) => Number(picture.getAttribute(side)));
  /** @type {number[][]} */
  const panels = JSON.parse(picture.dataset.panels);
  const parts = panels.map(([left, top, right, bottom]) => {
    const [across, down, part] = [right - left, bottom - top, make("i")];
    const place = `${(100 * left) / (width - across || 1)}% ${(100 * top) / (height - down || 1)}%`;
    part.style.aspectRatio = `${across} / ${down}`;
    part.style.background = `url("${picture.src}") ${place} / ${(100 * width) / across}%`;
    return part;
  });
  picture.after(make("div", { className: "stacked" }, ...parts));
}
