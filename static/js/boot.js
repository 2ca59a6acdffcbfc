// The first script on the page. Python reaches what it needs from here as `js.highestDie`.
import * as display from "./display.js";
import { handOver, startEarly } from "./early.js";
import { startEngine } from "./engine.js";
import { goOffline } from "./offline.js";

async function scanner() {
  const module = await import(new URL(SITE.scanner, location.href).href);
  await module.ready();
  return module;
}

globalThis.highestDie = { ...display, handOver, scanner };
startEarly();
// Caching waits for the engine, so that it finds those files already downloaded.
startEngine(globalThis.highestDie, goOffline);
