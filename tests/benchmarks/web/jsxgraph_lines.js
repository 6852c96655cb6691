// The peer: points that drag, and the line through each pair. It has no fit, no labels and no 3D figure.

/** Draws them, and returns each point's place on the screen. */
globalThis.drawLines = (points, boundingbox) => {
  const board = JXG.JSXGraph.initBoard("board", {
    renderer: "canvas", // As ours, and its drawing can be timed, which that of SVG cannot.
    boundingbox,
    axis: true,
    showCopyright: false,
    showNavigation: false,
    showInfobox: false,
    maxFrameRate: 1000, // Its default of 40 would skip moves.
  });
  board.suspendUpdate();
  const dots = points.map((at) => board.create("point", at, { withLabel: false, size: 5, highlight: false }));
  const style = { strokeWidth: 1, strokeOpacity: 0.2, highlight: false, fixed: true, withLabel: false, tabindex: null };
  for (const [i, first] of dots.entries()) {
    for (const second of dots.slice(i + 1)) board.create("line", [first, second], style);
  }
  board.unsuspendUpdate();
  globalThis.dots = dots;
  return dots.map((dot) => dot.coords.scrCoords.slice(1));
};
