// A message that arrives must not move what is being typed in, or make a tap land on something else.
const AIMING_MS = 300, MOST_HELD_MS = 3000, MOST_KEPT = 10;
const CONTROLS = "#main :is(a, button)";
const top = (element) => element.getBoundingClientRect().top;
let lifted = Promise.resolve(), lift = () => {};
let touch = { at: -Infinity }, replaced = [];

addEventListener("pointerdown", ({ target, timeStamp }) => {
  lift();
  lifted = new Promise((done) => setTimeout((lift = done), MOST_HELD_MS));
  touch = { control: target.closest(CONTROLS), at: performance.now(), timeStamp };
}, true);
for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => setTimeout(lift, 60), true);

function inUse() {
  if (document.activeElement.matches("input, textarea")) return document.activeElement;
  return performance.now() - touch.at < MOST_HELD_MS ? touch.control : null;
}

// Scrolls whatever holds an element, the nearest first, until it is back where it was.
function putBack(element, was) {
  for (let holder = element; (holder = holder.parentElement) && Math.abs(top(element) - was) >= 1; ) holder.scrollTop += top(element) - was;
}

// Draws once no finger is down. What is in use stays still.
export async function steadily(draw) {
  await lifted;
  const places = [...document.querySelectorAll(CONTROLS)].map((each) => [each, each.getBoundingClientRect()]);
  const used = inUse(), was = used && top(used);
  draw();
  if (used?.isConnected) putBack(used, was);
  replaced = [...replaced, { places, at: performance.now() }].slice(-MOST_KEPT);
}

// A finger that was already on its way to one control must not work another.
addEventListener("click", (click) => {
  const { x, y } = click, met = click.target.closest(CONTROLS);
  const seen = replaced.find(({ at }) => touch.timeStamp - at < AIMING_MS)?.places ?? [];
  const aimedAt = seen.filter(([, box]) => box.left < x && x < box.right && box.top < y && y < box.bottom);
  // From here on it is this tap that moves things.
  replaced = [];
  if (!met || !aimedAt.length || aimedAt.some(([each]) => each === met)) return;
  click.preventDefault();
  click.stopImmediatePropagation();
}, true);
