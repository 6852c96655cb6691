/** Finding and making elements. Text only ever goes in as text. */

/** @returns {HTMLElement} */
export function byId(/** @type {string} */ id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Changes an element's text only if it differs, since a screen reader speaks each change. */
export function setText(/** @type {Element} */ element, /** @type {string} */ text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Dims a button but leaves it the focus, which `disabled` would take from someone at the keyboard. */
export function setEnabled(/** @type {string} */ id, /** @type {boolean} */ enabled) {
  byId(id).removeAttribute("disabled");
  byId(id).setAttribute("aria-disabled", String(!enabled));
}
