// The first script on the page. Python reaches what it needs from here as `js.highestDie`.
import * as display from "./display.js";
import { startEngine } from "./engine.js";

globalThis.highestDie = { ...display };
startEngine(globalThis.highestDie);
