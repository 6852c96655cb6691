/** One frame of the Python host, whose protocol `hatspace/web/host.py` describes. */

/** @typedef {[name: string, ...values: any[]]} Operation */
/** @typedef {[start: number, length: number]} Span Where an array lies among a frame's, from a byte on. */
/** @typedef {[left: number, top: number, right: number, bottom: number]} Rect */
/** @typedef {[left: number, top: number, width: number, height: number]} Box */
/** @typedef {{name: string, rect: Rect, scale: number, operations?: Operation[], isPanel: boolean}} LayerRecord */
/**
 * @typedef {object} Commands
 * @property {[number, number]} size In pixels of the device.
 * @property {string} paper
 * @property {LayerRecord[]} layers One with no operations is as it was.
 * @property {boolean} fadeBegins
 * @property {number} fading The opacity of what the canvas showed when the fade began.
 * @property {boolean} blank
 * @property {Record<string, string>} formulas New outlines, by their LaTeX.
 * @property {Record<string, Span>} pages New image files.
 * @property {ArrayBuffer} arrays
 */

/** @returns {{commands: Commands | null, state: any}} */
export function readFrame(/** @type {Uint8Array} */ bytes) {
  const end = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const { commands, state } = JSON.parse(new TextDecoder().decode(bytes.subarray(4, end)));
  return { commands: commands && { ...commands, arrays: bytes.slice(end).buffer }, state };
}
