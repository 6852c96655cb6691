/** The keyboard and the clicker, in the names that the host's commands have for keys. */

import { byId, make } from "./dom.js";

/** @type {Record<string, string>} */
const NAMES = {
  PageDown: "PgDown",
  PageUp: "PgUp",
  Escape: "Esc",
  Delete: "Del",
  Insert: "Ins",
  Enter: "Return",
  " ": "Space",
  ArrowLeft: "Left",
  ArrowRight: "Right",
  ArrowUp: "Up",
  ArrowDown: "Down",
};

/** Calls `take` with each key that no control needs. It says whether it used the key. */
export function forwardKeys(/** @type {(key: string) => boolean} */ take) {
  let typed = "";
  document.addEventListener("keydown", (event) => {
    const key = nameOf(event);
    // After a step's number, Enter is not for the button that happens to have the focus.
    const endsNumber = key === "Return" && Number(typed) > 0;
    const taken = (endsNumber || !isNeededBy(/** @type {Element} */ (event.target), key)) && take(key);
    typed = taken && /^\d$/.test(key) ? typed + key : "";
    if (taken) event.preventDefault();
  });
}

function nameOf(/** @type {KeyboardEvent} */ event) {
  const name = NAMES[event.key] ?? (event.key.length === 1 ? event.key.toUpperCase() : event.key);
  // Whatever it took to type a sign, such as Shift or AltGr, is not part of its name.
  const isSign = name.length === 1 && name === name.toLowerCase();
  const control = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  const held = [control && "Ctrl", event.altKey && !isSign && "Alt", event.shiftKey && !isSign && "Shift"];
  return [...held.filter(Boolean), name].join("+");
}

function isNeededBy(/** @type {Element} */ target, /** @type {string} */ key) {
  if (key.endsWith("Tab") || byId("overview").hasAttribute("open")) return true;
  if (key.startsWith("Pg") || key.startsWith("Ctrl+") || key === "Esc") return false;
  if (target.matches("select, input[type=range], #notes")) return true;
  return target.matches("button, input, summary") && (key === "Space" || key === "Return");
}

/** Fills the sheet of keys. */
export function listKeys(/** @type {import("./types.js").Command[]} */ commands) {
  /** @type {Map<string, string[]>} */
  const byTitle = new Map();
  for (const { title, keys } of commands) {
    if (keys.length) byTitle.set(title, [...(byTitle.get(title) ?? []), ...keys]);
  }
  const rows = [...byTitle].map(([title, keys]) => make("div", {}, make("dt", {}, title), make("dd", {}, keys.join(" or "))));
  byId("key-list").replaceChildren(...rows);
  byId("keys").hidden = false;
}
