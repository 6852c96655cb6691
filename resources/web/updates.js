/** The round of events to the host and frames from it. One frame is under way at a time. */

import { readFrame } from "./frame.js";
import { paint } from "./painter.js";

/** @import { HostEvent, State } from "./types.js" */

const FRAME_SECONDS = 1 / 60;

export class Updates {
  /** @type {HostEvent[]} */
  #queue = [];
  #wanted = false;
  #busy = false;
  #moving = false;
  #time = performance.now();

  /**
   * @param {import("./runtime.js").Python} python
   * @param {HTMLCanvasElement} canvas
   * @param {(state: State, events: HostEvent[]) => void} show Is given each state, with the events that it answers.
   * @param {(error: unknown) => void} fail
   */
  constructor(python, canvas, show, fail) {
    this.python = python;
    this.canvas = canvas;
    this.show = show;
    this.fail = fail;
  }

  /** Asks for a frame, after any events. */
  send = (/** @type {HostEvent[]} */ ...events) => {
    this.#queue.push(...events);
    this.#wanted = true;
    if (!this.#busy) this.#run().catch(this.fail);
  };

  async #run() {
    this.#busy = true;
    while (this.#wanted) {
      let seconds = (performance.now() - this.#time) / 1000;
      this.#time = performance.now();
      // The host's clock must see a pause, which tells two taps from a double tap, but no motion may skip it.
      if (!this.#moving && seconds > 6 * FRAME_SECONDS) {
        await this.#update([], seconds - FRAME_SECONDS);
        seconds = FRAME_SECONDS;
      }
      this.#wanted = false;
      await this.#update(this.#queue.splice(0), seconds);
    }
    this.#busy = false;
    if (this.#moving) requestAnimationFrame(() => this.#moving && !this.#busy && this.send());
  }

  async #update(/** @type {HostEvent[]} */ events, /** @type {number} */ seconds) {
    const { clientWidth, clientHeight } = this.canvas;
    // A frame on a hidden slide has no size. It is drawn again when it gets one.
    const size = clientWidth && clientHeight ? [clientWidth, clientHeight] : [960, 540];
    const frame = await this.python.call("update", JSON.stringify(events), seconds, ...size, devicePixelRatio);
    const { commands, state } = readFrame(frame);
    paint(this.canvas, commands);
    this.#moving = state.more;
    this.show(state, events);
  }
}
