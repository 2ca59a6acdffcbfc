// The first script on the page. Python reaches what it needs from here as `js.highestDie`.
import * as display from "./display.js";
import { startEngine } from "./engine.js";

async function scanner() {
  const module = await import(new URL(SITE.scanner, location.href).href);
  await module.ready();
  return module;
}

globalThis.highestDie = { ...display, scanner };
startEngine(globalThis.highestDie);
