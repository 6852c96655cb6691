/** Where the reader is in the lesson: the counter, the address and the list of steps. */

import { byId, make, setEnabled, setText } from "./dom.js";
import { stillsOf } from "./stills.js";

export const isFramed = window.parent !== window;
/** Whether only one step is shown. `?all` is for a course site that puts every file in a frame. */
export const isEmbedded = isFramed && !new URLSearchParams(location.search).has("all");
const links = [...byId("step-list").querySelectorAll("a")];
export const stepCount = links.length;

/** @returns {number} The step that the address names, from 1; or else the nearest there is. */
export function stepInAddress() {
  return Math.min(stepCount, Math.max(1, parseInt(location.hash.slice(1), 10) || 1));
}

/** Shows the number of a step, with its notes, and puts it in the address. */
export function showStep(/** @type {number} */ step) {
  setText(byId("count"), `${step} / ${stepCount}`);
  byId("position").setAttribute("aria-label", `${step} / ${stepCount}: all steps`);
  for (const [index, link] of links.entries()) link.ariaCurrent = index + 1 === step ? "step" : null;
  const notes = document.querySelector(`#step-${step} .notes`)?.textContent ?? "";
  setText(byId("notes"), notes);
  byId("notes").hidden = !notes;
  try {
    // No entry in the history for each step, so that Back leaves the lecture.
    if (step !== stepInAddress()) history.replaceState(null, "", `#${step}`);
  } catch {
    // Safari refuses more than a few a second, as when a key is held down.
  }
}

/** Shows whether there is a way back and on, and a dot for each of the step's clicks. */
export function showClicks(/** @type {boolean} */ hasBack, /** @type {boolean} */ hasNext, made = 0, clicks = 0) {
  setEnabled("back", hasBack);
  setEnabled("next", hasNext);
  byId("paging").classList.toggle("idle", !hasBack && !hasNext);
  const dots = Array.from({ length: clicks }, (_, index) => make("i", { className: index < made ? "made" : "" }));
  byId("clicks").replaceChildren(...dots);
  byId("clicks").setAttribute("aria-label", clicks ? `${made} of ${clicks} clicks made` : "No clicks");
}

/** Sets up the dialog that lists the steps. */
export function setUpOverview(/** @type {(step: number) => void} */ go) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("overview"));
  byId("position").onclick = () => {
    links.forEach((link, index) => {
      // As the step opens, since its clicks may hold answers back.
      const still = stillsOf(index + 1)[0]?.querySelector("img");
      if (still && !link.querySelector("img")) link.prepend(make("img", { loading: "lazy", src: still.src, alt: "" }));
    });
    // The handout has them at its foot, which is not on show now.
    dialog.append(...document.querySelectorAll("footer > #licences"));
    dialog.showModal();
    links.find((link) => link.ariaCurrent)?.focus();
  };
  dialog.onclick = ({ target, offsetX, offsetY }) => {
    const inside = offsetX >= 0 && offsetY >= 0 && offsetX < dialog.offsetWidth && offsetY < dialog.offsetHeight;
    if (target === dialog && !inside) dialog.close();
  };
  byId("close-overview").onclick = () => dialog.close();
  links.forEach((link, index) => {
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      dialog.close();
      go(index + 1);
    };
  });
}
