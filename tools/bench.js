// The benchmark's stopwatches. They run inside each page, so that no round trip is timed.
globalThis.bench = (() => {
  const find = (selector) => document.querySelector(selector);
  const frame = () => new Promise(requestAnimationFrame);
  const task = () => new Promise((done) => setTimeout(done));
  // A task queued from an animation frame runs once that frame has been painted.
  const painted = () => frame().then(task);
  const bytes = () =>
    ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind)).reduce((sum, each) => sum + each.transferSize, 0);

  const ready = new Promise((done) =>
    new MutationObserver(() => document.documentElement.dataset.engine === "ready" && done(performance.now())).observe(
      document,
      { subtree: true, attributeFilter: ["data-engine"] },
    ),
  );

  let memory;
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...given) => {
    const made = await instantiate(...given);
    memory ??= [made.instance.exports.memory, given[1].env?.memory].find(Boolean);
    return made;
  };

  async function go(link) {
    if (location.hash === link) return;
    await new Promise((done) => {
      addEventListener("hashchange", done, { once: true });
      location.hash = link;
    });
    await painted();
  }

  async function timed(selector, wait = painted) {
    const control = find(selector);
    const start = performance.now();
    control.click();
    await wait();
    return performance.now() - start;
  }

  const ROLL = "[data-testid=roll]";
  return {
    ready,
    bytes,
    wasmBytes: () => memory.buffer.byteLength,

    async firstRoll() {
      while (!find("[data-testid=result]")) {
        await frame();
        find(ROLL)?.click();
      }
      await painted();
      return [performance.now(), bytes()];
    },

    // Without painting, this is the app's own work, which is all that crowding could slow.
    async rolls(count, paint) {
      await go("#/roll/kids/fight");
      const times = [];
      for (let n = 0; n < count; n++) times.push(await timed(ROLL, paint && n % 20 === 0 ? painted : () => {}));
      return times;
    },

    async play(count) {
      await go("#/characters");
      const sheet = (game) => find(`.person[data-game=${game}] a`).hash;
      const steps = {
        "first screen": ["#/", ROLL],
        "Kids roll": ["#/roll/kids/fight?extra=1", ROLL],
        "Escapades sheet": [sheet("escapades"), ROLL],
        oracle: ["#/roll/escapades/oracle", ROLL],
        choice: ["#/roll/kids/anyway", ".chip[aria-pressed=false]"],
        Hurt: [sheet("kids"), ".track button:enabled"],
      };
      const times = {};
      for (const [name, [link, selector]] of Object.entries(steps)) {
        await go(link);
        times[name] = [];
        for (let n = 0; n < count; n++) {
          await painted();
          times[name].push(await timed(selector));
        }
      }
      return times;
    },
  };
})();
