// The benchmark's stopwatches. They run inside each page, so that no round trip is timed.
globalThis.bench = (() => {
  const find = (selector) => document.querySelector(selector);
  const frame = () => new Promise(requestAnimationFrame);
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
  const task = () => pause(0);
  // A task queued from an animation frame runs once that frame has been painted.
  const painted = () => frame().then(task);
  const shown = async (selector) => { while (!find(selector)) await frame(); };
  const bytes = () =>
    ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind)).reduce((sum, each) => sum + each.transferSize, 0);

  const ready = new Promise((done) =>
    new MutationObserver(() => document.documentElement.dataset.engine === "ready" && done(performance.now())).observe(
      document,
      { subtree: true, attributeFilter: ["data-engine"] },
    ),
  );

  let memory;
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...given) => {
    const made = await instantiate(...given);
    memory ??= [made.exports?.memory, given[1]?.env?.memory].find(Boolean);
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

  // Each tap is given time for whatever follows it, so that the next cancels nothing.
  let longest = 0;
  new PerformanceObserver((list) => list.getEntries().forEach((each) => (longest = Math.max(longest, each.duration)))).observe({ type: "longtask" });
  async function watched(selector) {
    await pause(50);
    longest = 0;
    const time = await timed(selector);
    await pause(900);
    return [time, longest];
  }

  const readable = new Promise((done) => {
    const watcher = new MutationObserver(() => {
      if (!find("[data-testid=sheet]")) return;
      watcher.disconnect();
      painted().then(() => done(performance.now()));
    });
    watcher.observe(document, { subtree: true, childList: true });
  });

  // A roll is saved in the GM's journal, and in a player's view of the table.
  let stored = 0;
  const setItem = Storage.prototype.setItem;
  Storage.prototype.setItem = function (key, value) {
    stored += /^highestdie:(journal|live-view):/.test(key);
    return setItem.call(this, key, value);
  };

  async function timed(selector, wait = painted) {
    const control = find(selector);
    const start = performance.now();
    control.click();
    await wait();
    return performance.now() - start;
  }

  async function tableOf(path, name, size) {
    const transport = await import(path), arrivals = new Set();
    const relays = [find("meta[name=relays]").content.replace("*", location.hostname)];
    const [[key], ...pairs] = Array.from({ length: size + 1 }, () => transport.newKeys().split(" "));
    const deliver = async (table, from, _, bytes) => arrivals.add(`${table} ${from} ${new TextDecoder().decode(bytes)}`).onarrival?.();
    const phones = pairs.map(([secret, own], at) => new Promise((done) => {
      const table = `${name}-${at}`, say = (...texts) => transport.publish(table, "play", texts.map(([to, text]) => [to, new TextEncoder().encode(text)]));
      transport.open(JSON.stringify({ table, gm: pairs[0][1], key, screen_key: "", secret, relays }), deliver, (_, link) => JSON.parse(link).working && done({ key: own, say }), () => {});
    }));
    return [await Promise.all(phones), arrivals];
  }

  const ROLL = "[data-testid=roll]";
  return {
    ready,
    readable,
    bytes,
    wasmBytes: () => memory.buffer.byteLength,

    bytesUntil: (selector) => shown(selector).then(bytes),

    async firstRoll() {
      while (!find("[data-testid=result]")) {
        await frame();
        find(ROLL)?.click();
      }
      await painted();
      return [performance.now(), bytes()];
    },

    async wholeRolls(count) {
      await go("#/roll/kids/fight");
      const times = [];
      for (let n = 0; n < count; n++) times.push(await timed(ROLL));
      return times;
    },

    async answers(calls) {
      const times = [];
      for (const link of calls) {
        await go(link);
        await shown(ROLL);
        times.push(await watched(ROLL));
        if (!find("[data-testid=qr]")) throw new Error("The answer has no code.");
      }
      return times;
    },

    // These only make history, and are not timed.
    async rolls(count) {
      await go("#/roll/kids/fight");
      for (let n = 0; n < count; n++) await timed(ROLL, n % 20 === 0 ? painted : () => {});
    },

    status: () => find("#status").textContent,
    // It keeps the driver quiet until the roll has had time to arrive, since that shares the CPU.
    async timedRoll() {
      await pause(100 + Math.random() * 17);
      const found = [Date.now(), await timed(ROLL)];
      return pause(300).then(() => found);
    },

    async nextInFeed() {
      const latest = () => find("[data-testid=feed-entry][data-faces]")?.id, before = latest();
      const storedBefore = stored;
      while (latest() === before || stored === storedBefore) await frame();
      await painted();
      return Date.now();
    },

    // An event from one socket to another, signed and checked as any must be.
    async roundTrip() {
      const [phones, arrivals] = await (this.pair ??= tableOf(this.module, "trip", 2));
      const start = performance.now();
      await new Promise((done) => {
        arrivals.onarrival = done;
        phones[0].say(["everyone", `${start}`]);
      });
      return performance.now() - start;
    },

    // Each is timed from when the finger would have landed, so a wait for the page counts too.
    async tapUntilStopped() {
      const times = [];
      while (!this.stopped) {
        const due = performance.now() + 100;
        await pause(100);
        await timed(times.length % 2 ? "[data-testid=invite]" : "[data-testid=collect]");
        times.push(performance.now() - due);
      }
      return times;
    },

    async hall(tables) {
      const all = await Promise.all(Array.from({ length: tables }, (_, n) => tableOf(this.module, `table${n}`, 7)));
      let wanted = 0;
      for (let round = 1, lost = 0; ; round++) {
        for (const [phones] of all) phones.forEach((each, at) => each.say(["everyone", `${round} ${"x".repeat(2000)}`], ...(at ? [[phones[0].key, `${round}`]] : [])));
        wanted += tables * (7 * 6 + 6);
        const missing = () => wanted - all.reduce((sum, [, arrivals]) => sum + arrivals.size, 0);
        for (let tries = 600; tries-- && missing() > lost; ) await pause(100);
        lost = missing();
        if (round === 3) return [lost, wanted];
      }
    },

    async gm(count) {
      await go("#/table");
      await shown("[data-testid=run-kids]");
      await timed("[data-testid=run-kids]");
      const table = location.hash, times = [];
      await go(`${table}/seat?way=deal`);
      await timed("[aria-label='Deal 6']");
      await go(table);
      for (let n = 0; n < count; n++) {
        times.push(await watched(`[data-number="${(n % 6) + 1}"] .pair button:enabled`));
      }
      return times;
    },

    // Each tap is undone, untimed, so that the next finds the table as it was.
    async city(table, selector, count) {
      await go(`#/table/${table}`);
      await shown(selector);
      const times = [];
      for (let n = 0; n < 2 * count; n++) {
        await painted();
        times.push(await timed(n % 2 ? "[data-testid=undo]" : selector));
      }
      return times.filter((_, n) => n % 2 === 0);
    },

    async typing(scale) {
      async function type(selector, value) {
        await painted();
        const field = Object.assign(find(selector), { value }), start = performance.now();
        field.dispatchEvent(new Event("input", { bubbles: true }));
        await painted();
        return performance.now() - start;
      }
      async function keystrokes(selector, words) {
        const times = [];
        for (let n = 1; n <= words.length; n++) times.push(await type(selector, words.slice(0, n)));
        return times.sort((a, b) => a - b)[times.length >> 1];
      }
      const found = {};
      await go("#/characters");
      await go(find(".person a").hash.replace("sheet", "journal"));
      found["Keystroke in a search of 10,000 entries"] = await keystrokes("#search", "zeppelin races");
      await go("#/tables/escapades/traits");
      while (!find("#draft-list")) await frame();
      await type("#draft-list", Array.from({ length: 100 * scale }, (_, n) => `Trait number ${n}`).join("\n"));
      await timed("form [type=submit]");
      while (!find("[data-testid=accept]")) await frame();
      await timed("[data-testid=accept]");
      found["Keystroke in a list of 1,000"] = await keystrokes("#param-q", "trait number 7");
      await go("#/open");
      // These letters kern or join, which is what makes a long word slow to wrap.
      for (const [name, letter, count] of [["20,000 unbroken capitals", "A", 2000], ["20,000 joined Arabic letters", "ب", 2000], ["500,000 unbroken capitals", "A", 50_000]]) {
        found[`Paste of ${name}`] = await type("#draft-open", letter.repeat(count * scale));
        await type("#draft-open", "");
      }
      return found;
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
          times[name].push(await watched(selector));
        }
      }
      return times;
    },
  };
})();
