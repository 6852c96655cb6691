/** Paints the host's commands on a canvas. It keeps each layer, and paints only where one has changed. */

import { clip, FONTS, perform } from "./marks.js";

/** @typedef {import("./frame.js").Commands} Commands */
/** @typedef {import("./frame.js").Rect} Rect */
/** @typedef {import("./marks.js").Brush} Brush */
/** @typedef {Required<import("./frame.js").LayerRecord> & {brush: Brush}} Layer */

class Painter {
  /** @type {Map<string, Layer>} */
  layers = new Map();
  /** @type {Brush["formulas"]} */
  formulas = new Map();
  /** @type {Brush["pages"]} */
  pages = new Map();
  /** @type {Commands | undefined} */
  last;
  /** What the canvas showed when the fade began. */
  leaving = document.createElement("canvas");

  constructor(/** @type {HTMLCanvasElement} */ canvas) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    // A phone may drop the pixels of a page in the background.
    canvas.addEventListener("contextrestored", () => this.paintAll());
    document.fonts.addEventListener("loadingdone", () => this.paintAll());
  }

  take(/** @type {Commands} */ commands) {
    const { canvas, last, layers: earlier } = this;
    this.takeAssets(commands);
    if (commands.fadeBegins && last) {
      Object.assign(this.leaving, { width: canvas.width, height: canvas.height });
      this.leaving.getContext("2d")?.drawImage(canvas, 0, 0);
    } else if (last?.fading && !commands.fading) this.leaving.width = 1;
    this.last = commands;
    this.layers = new Map(commands.layers.map((each) => [each.name, this.layer(each, commands.arrays)]));

    const [width, height] = commands.size;
    const resized = canvas.width !== width || canvas.height !== height;
    if (resized) Object.assign(canvas, { width, height });
    const changed = commands.layers.filter((each) => each.operations);
    const isCovered = commands.fading || last?.fading || commands.blank !== last?.blank;
    if (resized || isCovered || earlier.size !== this.layers.size || changed.some((each) => !each.isPanel)) {
      this.paintAll();
    } else for (const { rect } of changed) this.paintWithin(rect);
  }

  /** @returns {Layer} */
  layer(/** @type {import("./frame.js").LayerRecord} */ record, /** @type {ArrayBuffer} */ arrays) {
    const { context, formulas, pages } = this;
    const { operations, scale } = record;
    const old = this.layers.get(record.name);
    if (!operations) return /** @type {Layer} */ (old);
    const [kept, images] = [old?.brush.kept ?? new Map(), old?.brush.images ?? new Map()];
    /** @type {Brush} */
    const brush = { context, formulas, pages, arrays, scale, kept: new Map(), images };
    keep(operations, brush, kept);
    return { ...record, operations, brush };
  }

  takeAssets(/** @type {Commands} */ { formulas, pages, arrays }) {
    for (const [latex, path] of Object.entries(formulas)) this.formulas.set(latex, new Path2D(path));
    for (const [digest, span] of Object.entries(pages)) {
      const image = new Image();
      image.onload = () => this.paintAll();
      image.src = URL.createObjectURL(new Blob([new Uint8Array(arrays, ...span)], { type: "image/webp" }));
      this.pages.set(digest, image);
    }
  }

  paintAll() {
    this.paintWithin([0, 0, this.canvas.width, this.canvas.height]);
  }

  paintWithin(/** @type {Rect} */ area) {
    const { context, canvas, last } = this;
    if (!last) return;
    context.save();
    clip(context, area);
    context.fillStyle = last.blank ? "#000" : last.paper;
    context.fillRect(0, 0, canvas.width, canvas.height);
    for (const { rect, scale, operations, brush } of last.blank ? [] : this.layers.values()) {
      if (rect[0] >= area[2] || rect[2] <= area[0] || rect[1] >= area[3] || rect[3] <= area[1]) continue;
      context.save();
      clip(context, rect);
      context.setTransform(scale, 0, 0, scale, rect[0], rect[1]);
      context.direction = "ltr";
      context.textRendering = "geometricPrecision";
      perform(brush, operations);
      context.restore();
    }
    context.globalAlpha = last.fading;
    if (last.fading && !last.blank) context.drawImage(this.leaving, 0, 0, canvas.width, canvas.height);
    context.restore();
  }
}

/**
 * Gives a brush the still groups that its operations name: the new ones, and those of the frame before.
 * @param {import("./frame.js").Operation[]} operations
 * @param {Brush} brush
 * @param {Brush["kept"]} earlier
 */
function keep(operations, brush, earlier) {
  for (const [name, first, second] of operations) {
    if (name === "group") keep(second, brush, earlier);
    else if (name === "kept") brush.kept.set(first, second ? [brush.arrays, second] : earlier.get(first));
  }
}

/** @type {WeakMap<HTMLCanvasElement, Painter>} */
const painters = new WeakMap();

/** Paints the commands of a frame, and gives the canvas their size. It must be given every frame, in order. */
export function paint(/** @type {HTMLCanvasElement} */ canvas, /** @type {Commands | null} */ commands) {
  const painter = painters.get(canvas) ?? new Painter(canvas);
  painters.set(canvas, painter);
  if (commands) painter.take(commands);
}

/** Resolves when the page's fonts are ready, so that a first frame is not painted in others. */
export function fontsLoaded() {
  return Promise.allSettled(Object.values(FONTS).map((font) => document.fonts.load(font(16), "aℝ⟂")));
}
