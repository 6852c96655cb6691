/** The operations that `hatspace/web/marks.py` makes of marks. They count in layout units, unless they say pixels. */

/** @typedef {import("./frame.js").Operation} Operation */
/** @typedef {import("./frame.js").Span} Span */
/** @typedef {import("./frame.js").Box} Box */
/** @typedef {import("./frame.js").Rect} Rect */
/** @typedef {CanvasRenderingContext2D} Context */
/**
 * @typedef {object} Brush All that the operations of one layer work with.
 * @property {Context} context
 * @property {number} scale Pixels for each layout unit.
 * @property {ArrayBuffer} arrays
 * @property {Map<number, [ArrayBuffer, Operation] | undefined>} kept Still groups, each with its own arrays.
 * @property {Map<string, HTMLCanvasElement>} images
 * @property {Map<string, Path2D>} formulas
 * @property {Map<string, HTMLImageElement>} pages
 */

const FAMILIES = 'Inter, "STIX Two Math", sans-serif';
/** @type {Record<string, (size: number) => string>} */
export const FONTS = {
  medium: (size) => `500 ${size}px ${FAMILIES}`,
  italic: (size) => `italic 500 ${size}px ${FAMILIES}`,
  bold: (size) => `700 ${size}px ${FAMILIES}`,
  code: (size) => `500 ${size}px "JetBrains Mono", ${FAMILIES}`,
};

export function perform(/** @type {Brush} */ brush, /** @type {Operation[]} */ operations) {
  for (const [name, ...values] of operations) OPERATIONS[name](brush, ...values);
}

export function clip(/** @type {Context} */ context, /** @type {Rect} */ [left, top, right, bottom]) {
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
}

const floats = (/** @type {Brush} */ brush, /** @type {Span} */ span) => new Float32Array(brush.arrays, ...span);

/** Counts in pixels until the next `restore`, exactly: a rounding error would blur every edge. */
function inPixels(/** @type {Context} */ context) {
  const { e, f } = context.getTransform();
  context.save();
  context.setTransform(1, 0, 0, 1, e, f);
}

/** @type {(brush: Brush, rect: Rect | null, operations: Operation[]) => void} */
function group(brush, rect, operations) {
  brush.context.save();
  if (rect) clip(brush.context, rect);
  perform(brush, operations);
  brush.context.restore();
}

/** @type {(brush: Brush, number: number) => void} */
function kept(brush, number) {
  const found = brush.kept.get(number);
  if (found) perform({ ...brush, arrays: found[0] }, [found[1]]);
}

// Lines and shapes. Each is painted by itself, so that translucent ones darken where they cross.

/** @type {(brush: Brush, colour: string, width: number, dashes: number[], round: boolean, xy: Span, each: number) => void} */
function lines(brush, colour, width, dashes, round, span, each) {
  const { context } = brush;
  const xy = floats(brush, span);
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.lineCap = round ? "round" : "butt";
  context.lineJoin = round ? "round" : "bevel";
  if (dashes.length) context.setLineDash(dashes);
  for (let start = 0; start < xy.length; start += 2 * each) {
    context.beginPath();
    for (let at = start, broken = true; at < start + 2 * each; at += 2) {
      if (broken) context.moveTo(xy[at], xy[at + 1]);
      else context.lineTo(xy[at], xy[at + 1]);
      broken = Number.isNaN(xy[at] + xy[at + 1]);
    }
    context.stroke();
  }
  if (dashes.length) context.setLineDash([]);
}

/** Rows of two ends, an opacity and a width. @type {(brush: Brush, colour: string, rows: Span) => void} */
function strokes(brush, colour, span) {
  const { context } = brush;
  const [rows, opacity] = [floats(brush, span), context.globalAlpha];
  context.strokeStyle = colour;
  context.lineCap = "butt";
  for (let at = 0; at < rows.length; at += 6) {
    context.globalAlpha = opacity * rows[at + 4];
    context.lineWidth = rows[at + 5];
    context.beginPath();
    context.moveTo(rows[at], rows[at + 1]);
    context.lineTo(rows[at + 2], rows[at + 3]);
    context.stroke();
  }
  context.globalAlpha = opacity;
}

/** Boxes in pixels. @type {(brush: Brush, colour: string, boxes: Span) => void} */
function bars(brush, colour, span) {
  const { context } = brush;
  const boxes = floats(brush, span);
  inPixels(context);
  context.fillStyle = colour;
  for (let at = 0; at < boxes.length; at += 4) context.fillRect(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3]);
  context.restore();
}

/** @type {(brush: Brush, colour: string, xy: Span, each: number) => void} */
function polygons(brush, colour, span, each) {
  const { context } = brush;
  const xy = floats(brush, span);
  context.fillStyle = colour;
  for (let start = 0; start < xy.length; start += 2 * each) {
    let sum = 0;
    context.beginPath();
    for (let at = start; at < start + 2 * each; at += 2) {
      context.lineTo(xy[at], xy[at + 1]);
      sum += xy[at] + xy[at + 1];
    }
    if (Number.isFinite(sum)) context.fill("evenodd");
  }
}

/**
 * Rows of a centre, a radius and the width of the rim. With no outline they are discs.
 * @type {(brush: Brush, colour: string, rows: Span, rim: string | null, outline: number[] | null) => void}
 */
function points(brush, colour, span, rim, outline) {
  const { context } = brush;
  const rows = floats(brush, span);
  /** @type {(fill: string, x: number, y: number, radius: number) => void} */
  const shape = (fill, x, y, radius) => {
    context.fillStyle = fill;
    context.beginPath();
    if (!outline) context.arc(x, y, Math.max(0, radius), 0, 2 * Math.PI);
    else for (let at = 0; at < outline.length; at += 2) context.lineTo(x + radius * outline[at], y + radius * outline[at + 1]);
    context.fill();
  };
  for (let at = 0; at < rows.length; at += 4) {
    if (rim) shape(rim, rows[at], rows[at + 1], rows[at + 2] + rows[at + 3]);
    shape(colour, rows[at], rows[at + 1], rows[at + 2]);
  }
}

/** Rows of a centre, the outer radius and the width. @type {(brush: Brush, colour: string, rows: Span) => void} */
function rings(brush, colour, span) {
  const { context } = brush;
  const rows = floats(brush, span);
  context.strokeStyle = colour;
  for (let at = 0; at < rows.length; at += 4) {
    context.lineWidth = rows[at + 3];
    context.beginPath();
    context.arc(rows[at], rows[at + 1], Math.max(0, rows[at + 2] - rows[at + 3] / 2), 0, 2 * Math.PI);
    context.stroke();
  }
}

// Labels

/** @type {(brush: Brush, x: number, y: number, upright: boolean, parts: Operation[]) => void} */
function label(brush, x, y, upright, parts) {
  brush.context.save();
  brush.context.translate(x, y);
  if (!upright) brush.context.rotate(-Math.PI / 2);
  perform(brush, parts);
  brush.context.restore();
}

/** @type {(brush: Brush, colour: string, x: number, y: number, letters: string, face: string, size: number) => void} */
function text({ context }, colour, x, y, letters, face, size) {
  context.fillStyle = colour;
  context.font = FONTS[face](size);
  context.fillText(letters, x, y);
}

/** @type {(brush: Brush, colour: string, x: number, y: number, latex: string, scale: number) => void} */
function formula({ context, formulas }, colour, x, y, latex, scale) {
  context.save();
  context.transform(scale, 0, 0, scale, x, y);
  context.fillStyle = colour;
  context.fill(formulas.get(latex) ?? new Path2D());
  context.restore();
}

/** @type {(brush: Brush, colour: string, box: Box, radius: number) => void} */
function patch({ context }, colour, box, radius) {
  context.fillStyle = colour;
  context.beginPath();
  context.roundRect(...box, radius);
  context.fill();
}

// Images

/**
 * Cells that are indices into a palette, of two bytes each if that is long. The canvas of `name` is used again.
 * @type {(brush: Brush, name: string, levels: Span, palette: Span, width: number) => HTMLCanvasElement}
 */
function coloured({ arrays, images }, name, levelSpan, paletteSpan, width) {
  const palette = new Uint32Array(arrays, paletteSpan[0], paletteSpan[1] / 4);
  const [start, size] = levelSpan;
  const levels = palette.length > 256 ? new Uint16Array(arrays, start, size / 2) : new Uint8Array(arrays, start, size);
  const data = new ImageData(width, levels.length / width);
  const pixels = new Uint32Array(data.data.buffer);
  for (let at = 0; at < pixels.length; at++) pixels[at] = palette[levels[at]];
  const canvas = images.get(name) ?? document.createElement("canvas");
  images.set(name, canvas);
  if (canvas.width !== width || canvas.height !== data.height) Object.assign(canvas, { width, height: data.height });
  canvas.getContext("2d")?.putImageData(data, 0, 0);
  return canvas;
}

/**
 * With no cells, it is the last image of this name.
 * @type {(brush: Brush, name: string, box: Box, smooth: boolean, cells?: [Span, Span, number]) => void}
 */
function image(brush, name, box, smooth, cells) {
  const source = cells ? coloured(brush, name, ...cells) : brush.images.get(name);
  brush.context.imageSmoothingEnabled = smooth;
  if (source) brush.context.drawImage(source, ...box);
}

/**
 * Operations in the pixels of a raster, each of which is `pixel` of the canvas's.
 * @type {(brush: Brush, left: number, top: number, pixel: number, opacity: number, parts: Operation[]) => void}
 */
function raster(brush, left, top, pixel, opacity, parts) {
  inPixels(brush.context);
  brush.context.transform(pixel, 0, 0, pixel, left * pixel, top * pixel);
  brush.context.globalAlpha = opacity;
  perform(brush, parts);
  brush.context.restore();
}

/** In pixels. @type {(brush: Brush, digest: string, box: Box, paper: string | null, outline: [string, number] | null) => void} */
function page({ context, pages }, digest, box, paper, outline) {
  const source = pages.get(digest);
  inPixels(context);
  context.fillStyle = paper ?? "transparent";
  context.fillRect(...box);
  Object.assign(context, { imageSmoothingEnabled: true, imageSmoothingQuality: "high" });
  if (source?.complete && source.naturalWidth) context.drawImage(source, ...box);
  if (outline) {
    [context.strokeStyle, context.lineWidth] = outline;
    context.strokeRect(...box);
  }
  context.restore();
}

/** @type {Record<string, (brush: Brush, ...values: any[]) => void>} */
const OPERATIONS = { group, kept, lines, strokes, bars, polygons, points, rings, label, text, formula, patch, image, raster, page };
