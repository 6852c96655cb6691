/** The page before it is live: the reader pages through the stills. */

import { whileParsing } from "./files.js";
import { isEmbedded, showClicks, showStep, stepCount } from "./place.js";
import { pressesOf, showStill, stackStill } from "./stills.js";

/** @type {Record<string, number>} */
const DIRECTIONS = { PgDown: 1, Right: 1, Down: 1, Space: 1, PgUp: -1, Left: -1, Up: -1 };

export class Waiting {
  /** From 1. */
  step = 1;
  /** Of the clicker, since the step opened. */
  presses = 0;

  constructor(/** @type {number} */ step) {
    this.go(step);
    whileParsing(() => {
      this.#show();
      return Boolean(document.getElementById("licences"));
    });
  }

  go(/** @type {number} */ step, presses = 0) {
    this.step = step;
    this.presses = presses;
    this.#show();
  }

  /** Goes to the next still or the one before, and says whether there is one. */
  turn(/** @type {number} */ by) {
    const place = this.#neighbour(by);
    if (place) this.go(...place);
    return Boolean(place);
  }

  press(/** @type {string} */ key) {
    return key in DIRECTIONS && this.turn(DIRECTIONS[key]);
  }

  /** @returns {[number, number] | undefined} */
  #neighbour(/** @type {number} */ by) {
    const own = pressesOf(this.step);
    const presses = own[own.indexOf(this.presses) + by];
    if (presses !== undefined) return [this.step, presses];
    const step = this.step + by;
    if (isEmbedded || step < 1 || step > stepCount) return undefined;
    return [step, by > 0 ? 0 : (pressesOf(step).at(-1) ?? 0)];
  }

  #show() {
    showStill(this.step, this.presses);
    if (!isEmbedded && matchMedia("(width <= 40rem)").matches) stackStill();
    showStep(this.step);
    showClicks(Boolean(this.#neighbour(-1)), Boolean(this.#neighbour(1)));
  }
}
