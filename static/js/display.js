// Scrolling, focus, announcements and the tumble: what the page does around a redraw.
const byId = (id) => document.getElementById(id);
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const scrolled = new Map();
let place = null;
let byHistory = true;
let unsaved = null;
let settled = 0;
let panelCodes = 0;
let hadAlert = false;

history.scrollRestoration = "manual";
addEventListener("scroll", () => scrolled.set(place, scrollY), { passive: true });
// A tap leads to the top of a screen; any way back leads to where you were on it.
addEventListener("click", ({ target }) => (byHistory = Boolean(target.closest(".back"))), true);

// Leaving a screen can't wait for the history to catch up, or Back would not find its result.
addEventListener("beforeunload", () => void unsaved?.());
addEventListener("click", ({ target }) => target.closest("a") && unsaved?.(), true);

// The dock floats over the page and grows with the text, so the stylesheet is told its height.
let dock = null;
function clearDock() {
  const height = `${dock?.offsetHeight ?? 0}px`;
  for (const each of document.querySelectorAll("html, .sheet-of-paper")) each.style.setProperty("--dock", height);
}
const dockWatcher = new ResizeObserver(() => requestAnimationFrame(clearDock));

// A code that is partly in sight is no use. One that is to be printed, or comes after a post, can wait.
function showCodeWhole(holder) {
  const first = holder.querySelector(".qr:not(.printed-code .qr), #panel textarea");
  const box = first?.matches(".qr") && first.getBoundingClientRect();
  if (box && box.top < innerHeight && box.bottom > 0) first.scrollIntoView({ block: "nearest" });
}
// A chip just above a code chooses which code it is.
addEventListener("click", ({ target }) => {
  const card = target.closest(".chip:not(#result *)")?.closest(".card");
  if (card) showCodeWhole(card);
});

export function dress(title, game) {
  if (dock !== (dock = byId("main").querySelector(".dock"))) {
    dockWatcher.disconnect();
    if (dock) dockWatcher.observe(dock);
    queueMicrotask(clearDock);
  }
  // In place of :has(), which Firefox 113 lacks, and which restyles the whole page at every patch.
  for (const name of ["gm", "shared", "strip", "tumbling", "answered"]) {
    document.documentElement.classList.toggle(`has-${name}`, document.getElementsByClassName(name).length > 0);
  }
  // Once the cost of a roll is settled, its code is what the table is waiting for.
  if (settled < (settled = document.getElementsByClassName("since").length) && byId("for-the-gm")?.querySelector(".qr")) bringUp("for-the-gm");
  // A live table's code comes a moment after its panel.
  if (panelCodes < (panelCodes = byId("panel")?.getElementsByClassName("qr").length ?? 0)) queueMicrotask(() => showCodeWhole(byId("main")));
  // An alert hangs below the top bar, so whatever is brought up must clear it too.
  const alerted = byId("messages").querySelector(".message");
  if (alerted || hadAlert) document.documentElement.style.setProperty("--alert", `${alerted ? alerted.offsetHeight - 20 : 0}px`);
  hadAlert = Boolean(alerted);
  if (document.title !== title) document.title = title;
  if (document.body.dataset.game !== game) document.body.dataset.game = game;
}

// What was said of the last screen must not be found on the next.
addEventListener("hashchange", () => byId("announcer").replaceChildren());

export function announce(text) {
  // A new node is announced even when its words are the same as the last.
  byId("announcer").replaceChildren(Object.assign(document.createElement("span"), { textContent: text }));
}

export function replaceAddress(link, shown) {
  unsaved = null;
  if (location.hash !== link) return setAddress(link, shown);
  // Telling the browser is slow, so which result is showing waits until it has been painted.
  const save = (unsaved = () => save === unsaved && location.hash === link && setAddress(link, shown));
  setTimeout(save, 200);
}

export function setAddress(link, shown) {
  try {
    history.replaceState(shown, "", link);
  } catch {
    // Safari limits how often the address may change. The next change catches up.
  }
}

export function arrive(section) {
  const first = place === null;
  document.body.classList.toggle("covered", Boolean(byId("main").querySelector(".safety-card")));
  const target = byId(`at-${section}`);
  // The address is set after this call, so the place is read once it has been.
  queueMicrotask(() => {
    place = location.hash.split("?")[0];
    if (target) target.scrollIntoView();
    else if (!first) scrollTo(0, (byHistory && scrolled.get(place)) || 0);
    if (!target) showCodeWhole(byId("main"));
    if (!first) (target ?? byId("main")).querySelector("h1, h2")?.focus({ preventScroll: true });
    byHistory = true;
  });
}

export function bringUp(id, atTop) {
  const element = byId(id);
  if (!element) return;
  if (element.tabIndex < 0) element.tabIndex = -1;
  // Queued, so that it comes after an arrival's own scrolling.
  queueMicrotask(() => {
    element.focus({ preventScroll: true });
    element.scrollIntoView({ block: atTop || element.offsetHeight > innerHeight / 1.5 ? "start" : "nearest" });
    // What says that there are two codes can push the first under the dock.
    if (id === "for-the-gm") element.querySelector(".qr")?.scrollIntoView({ block: "nearest" });
    else showCodeWhole(element);
  });
}

export function reveal(spoken) {
  const result = byId("result");
  announce(spoken);
  if (!result) return;
  result.scrollIntoView({ block: result.offsetHeight > innerHeight - 250 ? "start" : "nearest" });
  if (calm.matches) return;
  result.querySelectorAll(".dice .die").forEach((die, index) => {
    const from = `translate(${-46 - index * 8}px, -22px) rotate(${index % 2 ? 200 : -260}deg) scale(.6)`;
    die.animate(
      { transform: [from, "translate(4px, 3px) rotate(12deg)", "none"], offset: [0, 0.75, 1] },
      { duration: 380 + index * 40, easing: "ease-out" },
    );
  });
}
