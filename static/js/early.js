// The page before Python arrives: the first screen's rolls, the rules, and waiting for the rest.
import { answer, text, throwDie } from "./answers.js";
import { lastDrawn } from "./drawn.js";
import { peek } from "./peek.js";
import { queue, queued, takeQueued } from "./queued.js";
import { arrive, dress, reveal, setAddress } from "./display.js";

const PREFIX = "highestdie:";
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
// The page ships these disabled, so that no tap is silently lost before this script has run.
for (const button of all("#main button")) button.disabled = false;
const home = Object.fromEntries(["main", "places", "tools", "status", "warnings"].map((id) => [id, byId(id).innerHTML]));
const listening = new AbortController();
const unstored = [];
// A tap on a prepared screen that only Python can answer. Those on a sheet are queued.
let waiting = [];
let showing = "";

const params = () => new URLSearchParams(location.hash.split("?")[1]);

function setParam(name, value) {
  const changed = params();
  changed.set(name, value);
  setAddress(`${location.hash.split("?")[0] || "#/"}?${changed}`, "");
}

// The prepared answers know nothing of house rules, so whoever has some waits for the engine.
function hasHouseRules(game) {
  try {
    const active = localStorage.getItem(`${PREFIX}record:${localStorage.getItem(`${PREFIX}setting:active:${game}`)}`);
    return Boolean(localStorage.getItem(`${PREFIX}setting:rules:${game}`) || /"rules":\s*\[\s*"/.test(active));
  } catch {
    return false;
  }
}

function chosen(quick) {
  const given = params();
  return quick.choices.map(({ name, values, usual }) => (values.includes(given.get(name)) ? given.get(name) : usual));
}

function showChoices() {
  for (const [id, quick] of Object.entries(LOOKUP.quicks)) {
    const values = chosen(quick);
    const box = byId(`quick-${id}`);
    if (!box) continue;
    if (quick.choices.some(({ usual }, at) => values[at] !== usual)) byId(`fold-${id}`).open = true;
    for (const chip of all(".chip", box)) {
      const [, name, value] = JSON.parse(chip.dataset.tap);
      const at = quick.choices.findIndex((choice) => choice.name === name);
      chip.setAttribute("aria-pressed", values[at] === (quick.choices[at].toggle ? "1" : value));
    }
    box.querySelector(".forecast").outerHTML = text(LOOKUP, quick.rolls[values].forecast);
    box.classList.toggle("unknown-odds", hasHouseRules(quick.game));
  }
}

function search() {
  const folded = (text) => text.normalize("NFKD").toLowerCase().replace(/[\p{M}'‘’ʼ`]/gu, "");
  const words = folded(params().get("q") ?? "").split(/\s+/);
  const sections = all(".prose > section");
  const found = sections.filter((each) => words.every((word) => folded(each.textContent).includes(word)));
  for (const each of sections) each.hidden = found.length > 0 && !found.includes(each);
  byId("contents").hidden = words.some(Boolean) && found.length > 0;
  byId("no-rules").hidden = found.length > 0;
}

function wait(on) {
  document.documentElement.classList.toggle("waiting", on);
}

async function welcome(link) {
  const start = await peek(link.slice(4).match(/^\w*/)[0]);
  const template = all("template[data-marks]").find(({ dataset }) => dataset.marks.split(" ").some((mark) => start.includes(mark)));
  if (!template || listening.signal.aborted || link !== location.hash) return;
  byId("main").replaceChildren(template.content.cloneNode(true));
  // Its link would lead away from the invitation.
  document.querySelector(".forecast").removeAttribute("href");
  all(".quick :is(.more, details)").forEach((each) => each.remove());
  dress(document.title, template.dataset.game);
  wait(false);
}

// The rules would be most of the first screen's words, so they are fetched when someone asks for them.
async function fetchRules() {
  const response = await fetch(LANGUAGE.rules);
  if (!response.ok) return;
  document.body.insertAdjacentHTML("beforeend", await response.text());
  if (!listening.signal.aborted && /^#\/rules/i.test(location.hash)) show();
}

function wake({ title, game, regions }) {
  showing = "sheet";
  for (const [id, html] of Object.entries(regions)) byId(id).innerHTML = html;
  for (const [intent, typed] of queued()?.steps ?? []) {
    for (const control of all("#main [data-tap]")) if (control.dataset.tap === intent) control.setAttribute("aria-busy", "true");
    for (const field of all("#main [data-typing]")) if (field.dataset.typing === intent) field.value = typed;
  }
  dress(title, game);
  arrive("");
}

function keepTap(control) {
  const isRepeat = control.hasAttribute("aria-busy") && !control.hasAttribute("data-repeats");
  if (!isRepeat) queue(control.dataset.tap);
  control.setAttribute("aria-busy", "true");
}

function show() {
  const [place = "", game, section] = location.hash.split("?")[0].toLowerCase().split("/").filter(Boolean).slice(1);
  const path = game ? `${place}/${game}` : place;
  const template = all("template[data-path]").find(({ dataset }) => `${dataset.path}/`.startsWith(`${path}/`));
  const first = !showing;
  showing = template ? place || "home" : "waiting";
  const drawn = !template && lastDrawn(location.hash);
  waiting = [];
  document.documentElement.classList.toggle("waking", Boolean(drawn));
  wait(!template && !drawn);
  if (drawn) return wake(drawn);
  if (!first || place) for (const [id, html] of Object.entries(home)) byId(id).innerHTML = html;
  if (!template) {
    byId("main").replaceChildren(byId("waiting").content.cloneNode(true));
    if (place === "rules" && !all("template[data-path^=rules]").length) fetchRules().catch(() => {});
    return void (place === "c" && welcome(location.hash).catch(() => {}));
  }
  for (const part of template.content.children) byId(part.dataset.region).innerHTML = part.innerHTML;
  dress(template.dataset.title, template.dataset.game);
  if (place === "rules") {
    byId("param-q").value = params().get("q") ?? "";
    search();
  } else if (!place) showChoices();
  arrive(section);
}

function roll(box, id, quick) {
  const prepared = quick.rolls[chosen(quick)];
  const faces = prepared.pool.map(throwDie);
  const { html, spoken } = answer(LOOKUP, prepared, faces);
  byId("outcome")?.remove();
  box.insertAdjacentHTML("beforeend", `<div id="outcome" class="stack">${html}</div>`);
  reveal(spoken);
  if (showing === "waiting") return;
  const at = Date.now();
  const note = JSON.stringify({ format: 1, at, link: box.querySelector(".forecast").getAttribute("href"), faces });
  try {
    localStorage.setItem(`${PREFIX}early:${at}-${throwDie(1e6)}`, note);
  } catch {
    unstored.push(note);
  }
  setAddress(location.hash || "#/", `early ${at} ${id}`);
}

function onTap({ target }) {
  const control = target.closest("[data-tap]");
  if (!control) return;
  const box = control.closest(".quick");
  const id = box?.id.replace("quick-", "");
  const quick = LOOKUP.quicks[id];
  if (quick && control.matches(".chip")) {
    const [, name, value] = JSON.parse(control.dataset.tap);
    const { toggle } = quick.choices.find((choice) => choice.name === name);
    setParam(name, toggle ? Number(control.getAttribute("aria-pressed") === "false") : value);
    byId("outcome")?.remove();
    showChoices();
  } else if (quick && (showing === "waiting" || !hasHouseRules(quick.game))) {
    roll(box, id, quick);
  } else if (showing === "sheet") {
    keepTap(control);
  } else {
    waiting = [[control.dataset.tap]];
    wait(true);
  }
}

function onInput({ target }) {
  if (showing === "sheet" && target.dataset.typing) queue(target.dataset.typing, target.value);
  if (target.id !== "param-q") return;
  setParam("q", target.value);
  search();
}

function onSubmit(event) {
  event.preventDefault();
  if (showing === "sheet") queue(event.target.dataset.submit);
}

function resume() {
  try {
    const link = localStorage.getItem(`${PREFIX}setting:resume`);
    if (!location.hash && link?.startsWith("#/")) setAddress(link, "");
  } catch {
    // With storage blocked there is nothing to come back to.
  }
}

export function startEarly() {
  resume();
  const { signal } = listening;
  addEventListener("click", onTap, { signal });
  addEventListener("input", onInput, { signal });
  addEventListener("submit", onSubmit, { signal });
  addEventListener("hashchange", show, { signal });
  show();
}

// Python calls this once, as it takes over.
export function handOver() {
  listening.abort();
  wait(false);
  document.documentElement.classList.remove("waking");
  const { link = location.hash, steps = waiting } = takeQueued() ?? {};
  if (link !== location.hash) {
    // Python answers the taps on their own screen, in this same task, and then follows the player.
    const onward = location.hash || "#/";
    setAddress(link, "");
    setTimeout(() => (location.hash = onward));
  }
  const field = document.activeElement;
  if (steps.length && steps.at(-1)[0] === field.dataset.typing) globalThis.highestDie.spare(field);
  return JSON.stringify({ unstored, steps, settled: showing !== "waiting" });
}
