/** The play button, the list of animations and the scrubber. */

import { byId, make } from "./dom.js";

/** @import { Send, State } from "./types.js" */

/** @returns {(state: State) => void} To be given each state. */
export function setUpPlayer(/** @type {Send} */ send) {
  const button = byId("play");
  const list = /** @type {HTMLSelectElement} */ (byId("animation"));
  const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
  let offered = "";

  button.onclick = () => send({ type: "command", id: "play.toggle" });
  list.onchange = () => send({ type: "play", name: list.value, progress: 0, playing: true });
  scrubber.oninput = () => send({ type: "play", name: list.value, progress: scrubber.valueAsNumber, playing: false });

  return ({ playback, controls }) => {
    if (controls && offered !== JSON.stringify(controls.animations)) {
      offered = JSON.stringify(controls.animations);
      list.replaceChildren(...controls.animations.map(([value, title]) => make("option", { value }, title)));
    }
    byId("player").toggleAttribute("hidden", !playback);
    if (!playback) return;
    if (list.value !== playback.name) list.value = playback.name;
    if (!scrubber.matches(":active")) scrubber.valueAsNumber = playback.progress;
    if (button.classList.contains("playing") !== playback.playing) {
      button.classList.toggle("playing");
      button.setAttribute("aria-label", playback.playing ? "Pause" : "Play");
    }
  };
}
