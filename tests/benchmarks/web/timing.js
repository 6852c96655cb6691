// Runs before a page's own script, in ours and in the others alike. Times are milliseconds.
() => {
  // The calls of our worker that are under way. A page with no worker has none.
  let [pending, whenAnswered, answers] = [0, () => {}, []];
  function noteAnswer({ data }) {
    if (!(data.result instanceof Uint8Array)) return;
    pending--;
    answers.push(performance.now());
    whenAnswered();
  }
  globalThis.Worker = class extends Worker {
    postMessage(message, ...rest) {
      // Added after the page's own listener, so it runs when the page has painted the answer.
      this.addEventListener("message", noteAnswer);
      if (message.name === "update") pending++;
      super.postMessage(message, ...rest);
    }
  };
  const answered = () => new Promise((resolve) => (whenAnswered = resolve));

  globalThis.timing = {
    /** From the start of the navigation until a picture is on the screen. */
    still: new Promise((resolve) =>
      new PerformanceObserver((list) => {
        for (const entry of list.getEntries()) if (entry.element?.matches("img")) resolve(entry.startTime);
      }).observe({ type: "largest-contentful-paint", buffered: true }),
    ),

    /** From the start of the navigation until the page says that it is live. */
    live: new Promise((resolve) =>
      new MutationObserver(() => {
        if (document.documentElement.dataset.state === "live") resolve(performance.now());
      }).observe(document, { subtree: true, attributeFilter: ["data-state"] }),
    ),

    /** Moves the pressed mouse round a circle. A frame runs from the event until the canvas has its pixels. */
    async dragFrames([x, y], count) {
      const [times, target] = [[], document.querySelector("canvas")];
      for (let k = 1; k <= count; k++) {
        const at = { clientX: x + 60 * Math.sin(k / 3), clientY: y + 60 * (1 - Math.cos(k / 3)) };
        do await new Promise(requestAnimationFrame).then(() => new Promise((resolve) => setTimeout(resolve)));
        while (pending);
        const start = performance.now();
        target.dispatchEvent(new PointerEvent("pointermove", { ...at, pointerId: 1, pointerType: "mouse", buttons: 1, bubbles: true }));
        while (pending) await answered();
        target.getContext("2d").getImageData(0, 0, 1, 1); // Or the browser would draw later.
        times.push(performance.now() - start);
      }
      return times;
    },

    /** Until the worker has rested for a second: the page's longest pause, that of its figures, and the whole time. */
    async pauses(begin) {
      const ticks = [performance.now()];
      answers = [ticks[0]];
      begin();
      while (pending || ticks.at(-1) - answers.at(-1) < 1000) {
        await new Promise(requestAnimationFrame);
        ticks.push(performance.now());
      }
      const longest = (times) => Math.max(...times.slice(1).map((time, k) => time - times[k]));
      return [longest(ticks), longest(answers), answers.at(-1) - answers[0]];
    },
  };
};
