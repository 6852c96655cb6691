/** The mouse, the wheel and fingers, as events for the host. What a figure has no use for still scrolls. */

/** @import { HostEvent, Send, State } from "./types.js" */

const WHEEL_TO_DOUBLE = 500;
const PINCH_TO_DOUBLE = 100;
const LINE_PIXELS = 33;
/** Pixels after which the direction of a swipe is clear. */
const SWIPE = 6;
const CURSORS = ["grab", "grabbing", "pointer"];

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Send} send
 * @param {() => boolean} canScroll Whether something around the canvas would scroll.
 * @returns {(state: State, events: HostEvent[]) => void} To be given each state.
 */
export function forwardPointer(canvas, send, canScroll) {
  // A clicker's key would otherwise bring up the ring of a focus that the mouse gave.
  canvas.addEventListener("pointerdown", () => canvas.classList.add("pointed-at"));
  canvas.addEventListener("blur", () => document.hasFocus() && canvas.classList.remove("pointed-at"));
  forwardMouse(canvas, send);
  forwardWheel(canvas, send, canScroll);
  const followTouch = forwardTouch(canvas, send, canScroll);
  return (state, events) => {
    canvas.style.cursor = !state.cursor || CURSORS.includes(state.cursor) ? state.cursor : "crosshair";
    followTouch(state, events);
  };
}

/** @returns {[number, number]} From the canvas's corner. */
function positionOf(/** @type {HTMLElement} */ canvas, /** @type {MouseEvent} */ event) {
  const box = canvas.getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}

function forwardMouse(/** @type {HTMLElement} */ canvas, /** @type {Send} */ send) {
  const forward = (/** @type {string} */ kind, /** @type {MouseEvent} */ event) => {
    const [x, y] = positionOf(canvas, event);
    const held = [event.shiftKey && "shift", (event.ctrlKey || event.metaKey) && "control"];
    send({ type: "pointer", kind, x, y, modifiers: held.filter(Boolean) });
  };
  /** @type {PointerEvent | undefined} None after a finger, whose tap the browser repeats as a click of the mouse. */
  let down;
  /** @param {"pointermove" | "pointerup" | "pointerleave"} type */
  const on = (type, /** @type {(event: PointerEvent) => unknown} */ take) =>
    canvas.addEventListener(type, (event) => event.pointerType === "mouse" && take(event));

  canvas.addEventListener("pointerdown", (event) => {
    down = event.pointerType === "mouse" ? event : undefined;
    canvas.setPointerCapture(event.pointerId);
  });
  // Only this event counts clicks, and only the one before has the fractions of a pixel.
  canvas.addEventListener("mousedown", ({ button, detail }) => {
    if (down && button === 0) forward(detail % 2 ? "press" : "double-click", down);
    else if (down && button === 2) forward("right-click", down);
  });
  on("pointermove", (event) => forward(event.buttons & 1 ? "drag" : event.buttons & 2 ? "right-drag" : "hover", event));
  on("pointerup", (event) => event.button === 0 && forward("release", event));
  on("pointerleave", (event) => forward("leave", event));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

function forwardWheel(/** @type {HTMLElement} */ canvas, /** @type {Send} */ send, /** @type {() => boolean} */ canScroll) {
  const zoom = (/** @type {WheelEvent} */ event) => {
    // A pinch on a trackpad comes as small turns of the wheel with Ctrl.
    const pinches = event.ctrlKey || event.metaKey;
    if (!event.deltaY || (!pinches && canScroll())) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? LINE_PIXELS : 1);
    const doubling = pinches && Math.abs(pixels) < 50 ? PINCH_TO_DOUBLE : WHEEL_TO_DOUBLE;
    const [x, y] = positionOf(canvas, event);
    send({ type: "wheel", x, y, factor: 2 ** Math.max(-2, Math.min(2, -pixels / doubling)) });
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
}

/** A finger that holds no handle and sets off up or down scrolls, if anything can. Any other is the figure's. */
function forwardTouch(/** @type {HTMLElement} */ canvas, /** @type {Send} */ send, /** @type {() => boolean} */ canScroll) {
  /** @type {Map<number, [number, number]>} */
  const fingers = new Map();
  /** @type {"asking" | "undecided" | "figure" | "scroll"} While "asking", the host has yet to say what is held. */
  let owner = "figure";
  /** @type {[number, number]} */
  let start = [0, 0];
  const forward = (/** @type {string} */ phase) => send({ type: "touch", phase, fingers: [...fingers.values()] });

  function decide() {
    const [[x, y] = start] = fingers.values();
    const [across, down] = [Math.abs(x - start[0]), Math.abs(y - start[1])];
    if (owner === "undecided" && Math.max(across, down) > SWIPE) owner = down > across ? "scroll" : "figure";
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") return;
    start = positionOf(canvas, event);
    fingers.set(event.pointerId, start);
    owner = fingers.size === 1 && canScroll() ? "asking" : "figure";
    forward(fingers.size === 1 ? "begin" : "move");
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    fingers.set(event.pointerId, positionOf(canvas, event));
    decide();
    if (owner === "figure") forward("move");
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(type, (event) => {
      if (!fingers.has(event.pointerId)) return;
      if (fingers.size === 1) forward(type === "pointerup" && owner !== "scroll" ? "end" : "cancel");
      fingers.delete(event.pointerId);
    });
  }
  const keep = (/** @type {TouchEvent} */ event) => {
    if (event.cancelable && (owner === "figure" || owner === "asking")) event.preventDefault();
  };
  canvas.addEventListener("touchmove", keep, { passive: false });

  return (/** @type {State} */ state, /** @type {HostEvent[]} */ events) => {
    if (owner !== "asking" || !events.some((event) => event.phase === "begin")) return;
    const holds = !state.figures || (state.cursor && !CURSORS.includes(state.cursor));
    owner = holds ? "figure" : "undecided";
    decide();
    if (owner === "figure" && fingers.size) forward("move");
  };
}
