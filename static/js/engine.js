// Downloads the engine with real progress and starts it under PyScript, or says why it can't.
// SITE is written in by the build: the hashed file names, their sizes and PyScript's settings.
import { compileKept, keepCompiled } from "./kept.js";
import { tr } from "./language.js";
import { fetchPacked, fetchWhole, keepUnpacked } from "./packed.js";

const STALL_MS = 30_000;
const CAUSES = {
  wasm: tr("This browser has no WebAssembly, which the rules engine needs. On an iPhone, Lockdown Mode turns it off. The quick rolls and the rules still work. For characters, allow this site or use another browser."),
  old: tr("This browser is too old for the rules engine. It needs Safari 16.4, Chrome 112, Firefox 113 or later."),
  download: tr("The rules engine didn't finish downloading. Check your signal, then try again."),
  stall: tr("The rules engine has stopped arriving. It may carry on by itself, or you can try again."),
  start: tr("The rules engine arrived but couldn't start. Closing other tabs may help."),
};
const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const address = (path) => new URL(path, location.href).href;
let watchdog;

function fail(cause) {
  clearTimeout(watchdog);
  if (root.dataset.engine !== "loading") return;
  root.dataset.engine = "failed";
  byId("failure").hidden = false;
  byId("failure").setAttribute("role", "alert");
  byId("failure-text").textContent = CAUSES[cause];
  byId("retry").onclick = () => heal().then(() => location.reload());
  if (cause === "download" || cause === "start") heal().then((mended) => mended && once("healed") && location.reload());
}

// The service worker throws out whatever is damaged or out of date, and says if anything was.
function heal() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((done) => {
    port1.onmessage = ({ data }) => done(data);
    setTimeout(done, 4000);
    navigator.serviceWorker.controller.postMessage("heal", [port2]);
  }).catch(() => false);
}

function once(name) {
  const key = `highestdie:${name}`, fresh = Date.now() - sessionStorage.getItem(key) > 60_000;
  sessionStorage.setItem(key, Date.now());
  return fresh;
}

function settle(state) {
  clearTimeout(watchdog);
  root.dataset.engine = state;
  byId("failure").hidden = true;
  byId("failure").removeAttribute("role");
}

// Sizes are after the server's gzip, so each file counts for what it costs to send.
function meter(files) {
  const total = Object.values(files).reduce((sum, file) => sum + file.sent, 0);
  let arrived = 0;
  let stalled = false;
  return (bytes) => {
    arrived += bytes;
    if (root.dataset.engine === "ready" || (root.dataset.engine === "failed" && !stalled)) return;
    if (stalled) settle("loading");
    stalled = false;
    clearTimeout(watchdog);
    const percent = Math.min(100, Math.floor((arrived / total) * 100 + 0.01));
    watchdog = setTimeout(() => {
      stalled = true;
      fail("stall");
    }, percent < 100 ? STALL_MS : STALL_MS * 2);
    byId("progress").value = percent;
    byId("loading-text").textContent = percent < 100 ? tr("Fetching the rules engine: {percent}%", { percent }) : tr("Starting the rules engine");
  };
}

async function download(file, advance) {
  const [response, finished] = await fetchPacked(file, advance).catch((error) => {
    fail("download");
    throw error;
  });
  finished?.catch(() => fail("download"));
  return response;
}

// PyScript opens IndexedDB for a package cache at every start, and never boots where storage is
// blocked. We install no packages, so it gets an empty stand-in.
function standInForIndexedDB() {
  const answer = (result) => {
    const request = {};
    queueMicrotask(() => request.onsuccess({ target: { result } }));
    return request;
  };
  const store = { getAllKeys: () => answer([]) };
  const database = { transaction: () => ({ objectStore: () => store }), close() {} };
  Object.defineProperty(globalThis, "indexedDB", { configurable: true, value: { open: () => answer(database) } });
}

// PyScript watches the document for more scripts, and searches all that each patch adds. Ours is
// the only one, so its watchers are noted as it loads, and stopped once that has run.
function withWatchersStopped(importing, started) {
  const Real = MutationObserver;
  globalThis.MutationObserver = class extends Real {
    observe(...watched) {
      super.observe(...watched);
      started.then(() => this.disconnect());
    }
  };
  return importing().finally(() => (globalThis.MutationObserver = Real));
}

async function run(bridge, started) {
  const { wasm, data, stdlib, app, ...scripts } = SITE.engine;
  // A newcomer with a link can sit down before the stories have arrived in their language.
  const isInvited = location.hash.startsWith("#/c/") && !navigator.serviceWorker?.controller;
  const [needed, later] = isInvited ? [LANGUAGE.catalogues.slice(0, 1), LANGUAGE.catalogues[1]] : [LANGUAGE.catalogues];
  const advance = meter({ ...SITE.engine, ...needed });
  bridge.laterWords = later && (() => fetchWhole(later).then((body) => body.text()));
  advance(0);
  // It compiles while the scripts that will start it are still loading.
  bridge.compiled = compileKept(wasm.unpacked).then(async (kept) => (kept ? (advance(wasm.sent), kept) : WebAssembly.compileStreaming(await download(wasm, advance))));
  bridge.compiled.catch(() => fail("start"));
  bridge.data = download(data, advance).then((response) => response.arrayBuffer());
  bridge.stdlib = download(stdlib, advance);
  const archive = download(app, advance).then((response) => response.arrayBuffer());
  const words = Promise.all(needed.map((file) => download(file, advance).then((response) => response.text())));

  const script = Object.assign(document.createElement("script"), { type: "py", textContent: "import main" });
  script.setAttribute("config", JSON.stringify({ ...SITE.pyscript, interpreter: address(scripts.interpreter.path) }));
  script.setAttribute("async", "false");
  script.setAttribute("target", "announcer");
  script.addEventListener("py:done", () => fail("start"));
  // PyScript loads every plugin for MicroPython as well, unless that is configured too.
  const unused = Object.assign(document.createElement("mpy-config"), { textContent: JSON.stringify(SITE.pyscript) });
  document.head.append(script, unused);
  standInForIndexedDB();

  const load = (file) => import(address(file.path)).finally(() => advance(file.sent));
  // The first screen has no use for these.
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: SITE.cityStyles }));
  // A browser keeps a classic script's compiled code from the moment that it is cached, and not a module's.
  bridge.runtime = new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src: scripts.runtime.path, onload, onerror }));
  }).finally(() => advance(scripts.runtime.sent));
  const pyscript = withWatchersStopped(() => load(scripts.pyscript), started).then(({ hooks }) => {
    // With a callback in any of these, PyScript calls Function(), which our CSP forbids.
    for (const name of ["onReady", "onBeforeRun", "onBeforeRunAsync", "onAfterRun", "onAfterRunAsync"]) {
      hooks.worker[name].clear();
    }
    hooks.main.onReady.add(async ({ interpreter }) => {
      // tools/page_importer.py. PyScript then finds its own modules there too, already compiled.
      const add = (bytes) => interpreter.pyimport("sitecustomize").add(interpreter.toPy(new Uint8Array(bytes)));
      add(await archive);
      bridge.catalogues = await words;
      const fetching = {};
      async function fetchPart(name) {
        add(await (await fetchWhole(SITE.parts[name])).arrayBuffer());
      }
      bridge.fetchPart = (name) => (fetching[name] ??= fetchPart(name).finally(() => delete fetching[name]));
    });
  });
  const patching = load(scripts.patch).then((module) => Object.assign(bridge, module));
  bridge.needed = patching;
  await Promise.all([bridge.runtime, pyscript, patching, load(scripts.interpreter)]);
}

export function startEngine(bridge, whenSettled) {
  bridge.fail = fail;
  const started = new Promise((done) => {
    bridge.ready = () => {
      settle("ready");
      keepUnpacked().then(() => (keepCompiled(SITE.engine.wasm.unpacked), whenSettled()));
      done();
    };
  });
  const lacking = typeof WebAssembly !== "object" ? "wasm" : typeof DecompressionStream !== "function" && "old";
  if (!lacking) return void run(bridge, started).catch(() => fail("download"));
  fail(lacking);
  whenSettled();
}
