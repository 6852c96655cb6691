/** The page's script. It runs as soon as the controls are parsed, ahead of the stills and the runtime. */

import { byId, setText } from "./dom.js";
import { readFile, whileParsing } from "./files.js";
import { forwardKeys } from "./keys.js";
import { Live } from "./live.js";
import { fontsLoaded } from "./painter.js";
import { isEmbedded, setUpOverview, stepInAddress } from "./place.js";
import { startPython } from "./runtime.js";
import { pressesOf, showStill } from "./stills.js";
import { Waiting } from "./waiting.js";

const root = document.documentElement;
root.dataset.state = "loading";
root.toggleAttribute("data-embedded", isEmbedded);

const waiting = new Waiting(stepInAddress());
/** @type {Waiting | Live | undefined} What takes the reader's paging. The handout only scrolls. */
let pager = waiting;

byId("back").onclick = () => pager?.turn(-1);
byId("next").onclick = () => pager?.turn(1);
setUpOverview((step) => pager?.go(step));
forwardKeys((key) => pager?.press(key) || handOver(key));
addEventListener("hashchange", () => {
  // The host of a frame knows only its one step.
  if (isEmbedded) location.reload();
  else if (pager) pager.go(stepInAddress());
  else byId(`step-${stepInAddress()}`).scrollIntoView();
});
setUpFullScreen();
comeAlive().catch(showHandout);

async function comeAlive() {
  if (!globalThis.WebAssembly) throw new Error("WebAssembly is off in this browser");
  // The fonts stand before the lesson in the document.
  const lesson = readLesson();
  const [python, payload] = await Promise.all([startPython(readFile), lesson, lesson.then(fontsLoaded)]);
  await python.call("start", payload, isEmbedded ? waiting.step - 1 : -1);

  let asked = "";
  const live = new Live(python, waiting.step, catchUp, showHandout);
  /** Follows the reader, who may page on while the first frame is drawn, and then takes over. */
  function catchUp() {
    if (pager !== waiting) return;
    if (asked === `${waiting.step} ${waiting.presses}`) {
      pager = live;
      root.dataset.state = "live";
      live.showPlace();
    } else {
      asked = `${waiting.step} ${waiting.presses}`;
      live.go(waiting.step, waiting.presses);
    }
  }
  catchUp();
}

async function readLesson() {
  const packed = new Response(/** @type {BodyInit} */ (await readFile("lesson.json.gz")));
  return new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).text();
}

function showHandout(/** @type {unknown} */ error) {
  const step = pager?.step ?? 1;
  const reason = String(error instanceof Error ? error.message : error).trim().split("\n").at(-1);
  pager = undefined;
  root.dataset.state = "failed";
  document.querySelector("dialog")?.close();
  setText(byId("why-still"), `These are still pictures, since the page could not come alive. ${reason}.`);
  console.warn(error);
  whileParsing((ended) => {
    if (!ended) return false;
    document.querySelector("footer")?.append(byId("licences"));
    showStill(step, pressesOf(step).at(-1) ?? 0);
    if (!isEmbedded && step > 1) byId(`step-${step}`)?.scrollIntoView();
    return true;
  });
}

/** Gives the clicker back to the slides around a frame. reveal.js takes the message as that press. */
function handOver(/** @type {string} */ key) {
  const method = { PgDown: "next", PgUp: "prev" }[key];
  if (isEmbedded && method) {
    parent.focus();
    parent.postMessage(JSON.stringify({ method }), "*");
  }
  return false;
}

function setUpFullScreen() {
  const button = byId("full-screen");
  // Not on an iPhone, nor in a frame that is not allowed it.
  button.hidden = !document.fullscreenEnabled;
  button.onclick = () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());
  document.onfullscreenchange = () => button.setAttribute("aria-pressed", String(Boolean(document.fullscreenElement)));
}
