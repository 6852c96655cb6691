// Runs before a page's own script, and notes what passes between the page and its worker.
() => {
  const watched = { calls: 0, answers: 0, hurries: true, state: {}, violations: [] };
  globalThis.watched = watched;
  addEventListener("securitypolicyviolation", (event) => watched.violations.push(event.effectiveDirective));

  globalThis.Worker = class extends Worker {
    constructor(...values) {
      super(...values);
      this.addEventListener("message", ({ data: { result } }) => {
        if (!(result instanceof Uint8Array)) return;
        const length = new DataView(result.buffer, result.byteOffset).getUint32(0, true);
        Object.assign(watched.state, JSON.parse(new TextDecoder().decode(result.subarray(4, 4 + length))).state);
        watched.answers++;
      });
    }

    postMessage(message, ...rest) {
      if (message.name === "update") {
        watched.calls++;
        // Each frame of a motion is as long as a frame can be, so that a test draws few.
        if (watched.hurries && watched.state.more) message.values[1] = 0.25;
      }
      super.postMessage(message, ...rest);
    }
  };

  /** Whether three frames pass in which the page neither awaits the host nor calls it. */
  watched.atRest = async () => {
    const answered = watched.answers;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return answered > 0 && watched.calls === answered && !watched.state.more;
  };
};
