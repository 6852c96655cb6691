/** The page once Python runs: events go to the host, and its state goes to the controls. */

import { byId, setEnabled } from "./dom.js";
import { Updates } from "./updates.js";
import { listKeys } from "./keys.js";
import { setUpPanel } from "./panel.js";
import { isEmbedded, isFramed, showClicks, showStep } from "./place.js";
import { setUpPlayer } from "./player.js";
import { forwardPointer } from "./pointer.js";
import { setUpWords } from "./words.js";

/** @import { Controls, HostEvent, State } from "./types.js" */

const BUTTONS = { undo: "edit.undo", reset: "step.revert" };
const root = document.documentElement;

export class Live {
  /** From 1. */
  step;
  /** @type {Controls | undefined} */
  #controls;
  #typing = false;
  /** The step that was last opened. */
  #opened = 0;

  /**
   * @param {import("./runtime.js").Python} python Its host has been started.
   * @param {number} step
   * @param {() => void} painted Is called after each frame.
   * @param {(error: unknown) => void} fail
   */
  constructor(python, step, painted, fail) {
    this.step = step;
    const canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));
    const show = (/** @type {State} */ state, /** @type {HostEvent[]} */ events) => {
      for (const part of parts) part(state, events);
      if (state.controls) showPanel(state.controls);
      this.#show(state);
      painted();
    };
    const { send } = new Updates(python, canvas, show, fail);
    const parts = [forwardPointer(canvas, send, canScroll), setUpPlayer(send), setUpWords()];
    const showPanel = setUpPanel(send);
    this.send = send;

    for (const [button, id] of Object.entries(BUTTONS)) byId(button).onclick = () => send({ type: "command", id });
    byId("theme").onclick = () => send({ type: "theme", name: root.dataset.theme === "dark" ? "light" : "dark" });
    new ResizeObserver(() => send()).observe(canvas);
    // The ratio of pixels also changes on the way to another screen.
    addEventListener("resize", () => send());
  }

  /** Goes to a step after so many presses of the clicker. Those beyond its clicks reveal lines. */
  go(/** @type {number} */ step, presses = 0) {
    const clicks = Number(byId(`step-${step}`).dataset.clicks);
    const lines = Array(Math.max(0, presses - clicks)).fill({ type: "command", id: "clicker.next" });
    const theme = { type: "theme", name: root.dataset.theme };
    const place = { type: "go", step: isEmbedded ? 0 : step - 1, click: presses };
    this.send(...(this.#controls ? [] : [theme]), place, ...this.#open(step), ...lines);
  }

  /** @returns {HostEvent[]} What brings a step to the moment of an animation at which it was exported. */
  #open(/** @type {number} */ step) {
    const { animation, progress } = byId(`step-${step}`).dataset;
    this.#opened = step;
    return animation ? [{ type: "play", name: animation, progress: Number(progress), playing: false }] : [];
  }

  turn(/** @type {number} */ by) {
    this.send({ type: "command", id: by > 0 ? "clicker.next" : "clicker.back" });
  }

  /** Forwards a key, if the host has a use for it. */
  press(/** @type {string} */ key) {
    const { keys = [], hasNext, hasBack } = this.#controls ?? {};
    // In a frame, the clicker leaves a step that has no more to show.
    if (isEmbedded && ((key === "PgDown" && !hasNext) || (key === "PgUp" && !hasBack))) return false;
    const wanted = keys.includes(key) || (this.#typing && ["Return", "Backspace"].includes(key));
    if (wanted || key === "Esc") this.send({ type: "key", key });
    this.#typing ||= wanted && /^\d$/.test(key);
    return wanted && key !== "Esc";
  }

  #show(/** @type {State} */ { controls, leastHeight, typed }) {
    this.#typing = typed !== null;
    if (leastHeight !== undefined) byId("stage").style.setProperty("--stacked-height", `${leastHeight}px`);
    if (!controls) return;
    if (!this.#controls) listKeys(Object.values(controls.commands));
    const moved = this.#controls && controls.step !== this.#controls.step;
    if (moved) byId("main").scrollTo(0, 0);
    this.#controls = controls;
    if (!isEmbedded) this.step = controls.step + 1;
    if (root.dataset.state === "live") this.showPlace();
    if (moved && this.step !== this.#opened) this.send(...this.#open(this.step));
    for (const [button, id] of Object.entries(BUTTONS)) setEnabled(button, controls.commands[id].enabled);
    root.dataset.theme = controls.theme;
    setEnabled("theme", true);
    byId("theme").setAttribute("aria-pressed", String(controls.theme === "dark"));
  }

  showPlace() {
    showStep(this.step);
    const { hasBack = false, hasNext = false, pressed, presses } = this.#controls ?? {};
    showClicks(hasBack, hasNext, pressed, presses);
  }
}

function canScroll() {
  const main = byId("main");
  return main.scrollHeight > main.clientHeight + 1 || (isFramed && !document.fullscreenElement);
}
