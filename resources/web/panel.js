/** The panel of layers and sliders. It shows what the host offers, and decides nothing. */

import { byId, make, setText } from "./dom.js";

/** @import { Controls, Section, Send, Setting } from "./types.js" */
/** @typedef {{id: string, element: HTMLElement, show(setting: Setting): void}} Row */

/** The commands that would otherwise need a wheel or a keyboard. */
const BUTTONS = ["view.fit", "view.zoom-in", "view.zoom-out", "edit.redo", "lesson.restart"];

/** @returns {(controls: Controls) => void} To be given the controls whenever they change. */
export function setUpPanel(/** @type {Send} */ send) {
  const [panel, button] = [byId("panel"), byId("show-panel")];
  /** @type {Map<string, boolean>} Whether each section was left open. */
  const opened = new Map();
  /** @type {Row[]} */
  let rows = [];
  let layout = "";

  function setOpen(/** @type {boolean} */ open) {
    panel.hidden = !open;
    button.setAttribute("aria-expanded", String(open));
  }
  button.addEventListener("click", () => setOpen(Boolean(panel.hidden)));
  panel.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    setOpen(false);
    button.focus();
  });

  function build(/** @type {Section[]} */ sections) {
    const focused = panel.contains(document.activeElement) && document.activeElement?.id;
    rows = [];
    const groups = sections.map(({ title, open, settings }) => {
      const own = settings.map((setting) => rowFor(setting, send));
      const summary = make("summary", { id: `section ${title}`.replaceAll(" ", "-") }, title);
      const group = make("details", { open: opened.get(title) ?? open }, summary, ...own.map((row) => row.element));
      summary.addEventListener("click", () => opened.set(title, !group.open));
      rows.push(...own);
      return group;
    });
    panel.replaceChildren(...groups);
    if (focused) (document.getElementById(focused) ?? button).focus({ preventScroll: true });
  }

  return ({ sections, commands }) => {
    /** @type {Setting[]} */
    const buttons = BUTTONS.filter((id) => id in commands).map((id) => ({ ...commands[id], id, kind: "action" }));
    const all = [...sections, { title: "View and changes", open: false, settings: buttons }];
    const wanted = JSON.stringify(all, ["title", "settings", "id", "kind", "choices"]);
    // A new panel would take the slider from under the pointer, so it waits for the release.
    if (wanted !== layout && !panel.querySelector(".held")) {
      build(all);
      layout = wanted;
    }
    for (const setting of all.flatMap((section) => section.settings)) rows.find(({ id }) => id === setting.id)?.show(setting);
    button.removeAttribute("disabled");
  };
}

/** @returns {Row} */
function rowFor(/** @type {Setting} */ setting, /** @type {Send} */ send) {
  const { id, kind, tip, key } = setting;
  const set = (/** @type {unknown} */ value, held = false) =>
    send({ type: BUTTONS.includes(id) ? "command" : "setting", id, value, held });
  const [parts, control, show] = { action, toggle, choice, slider }[kind](setting, set);
  control.id = `setting ${id}`.replaceAll(" ", "-");
  const element = kind === "action" ? control : make("label", { htmlFor: control.id }, ...parts);
  element.title = key ? `${tip} (${key})` : tip;
  return {
    id,
    element,
    show(now) {
      control.disabled = !now.enabled;
      show(now);
    },
  };
}

/**
 * Makes one kind of control: what goes into its label, the control itself, and what brings it up to date.
 * @callback Maker
 * @param {Setting} setting
 * @param {(value: unknown, held?: boolean) => void} set
 * @returns {[Node[], HTMLButtonElement | HTMLInputElement | HTMLSelectElement, (setting: Setting) => void]}
 */

/** @type {Maker} */
function action({ title }, set) {
  return [[], make("button", { onclick: () => set(null) }, title), () => {}];
}

/** @type {Maker} */
function toggle({ title }, set) {
  const box = make("input", { type: "checkbox" });
  box.onchange = () => set(box.checked);
  return [[box, make("span", {}, title)], box, ({ value }) => (box.checked = Boolean(value))];
}

/** @type {Maker} */
function choice({ title, choices = [] }, set) {
  const options = choices.map((name) => make("option", {}, name));
  const list = make("select", {}, ...options);
  list.onchange = () => set(list.selectedIndex);
  const show = (/** @type {Setting} */ { value, disabled = [] }) => {
    for (const [index, option] of options.entries()) option.disabled = disabled.includes(index);
    list.selectedIndex = Number(value);
  };
  return [[make("span", {}, title), list], list, show];
}

/** @type {Maker} */
function slider({ title }, set) {
  const range = make("input", { type: "range", ariaLabel: title });
  const readout = make("output", { ariaHidden: "true" });
  const held = () => range.classList.contains("held");
  range.onpointerdown = () => range.classList.add("held");
  range.oninput = () => set(range.valueAsNumber, held());
  const release = () => {
    if (held()) set(range.valueAsNumber);
    range.classList.remove("held");
  };
  // A finger's slide may be called off as a pointer, and yet go on and end with a change.
  range.onpointerup = range.onpointercancel = range.onchange = release;
  const show = (/** @type {Setting} */ { value, last, text = "" }) => {
    range.max = String(last);
    if (!held()) range.value = String(value);
    range.setAttribute("aria-valuetext", text);
    setText(readout, text);
  };
  return [[make("span", {}, title), readout, range], range, show];
}
