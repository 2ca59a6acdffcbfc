// A message that arrives must not make a tap land on something else.
const AIMING_MS = 400, MOST_HELD_MS = 3000;
let lifted = Promise.resolve(), lift = () => {};
let before = new Map(), redrawn = -Infinity;

addEventListener("pointerdown", () => {
  lift();
  lifted = new Promise((done) => setTimeout((lift = done), MOST_HELD_MS));
}, true);
for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => setTimeout(lift, 60), true);

// Resolves once no finger is down. Whatever the drawing that follows moves is out of reach for a moment.
export async function handsOff() {
  await lifted;
  before = new Map([...document.querySelectorAll("#main :is(a, button)")].map((each) => [each, each.getBoundingClientRect().top + scrollY]));
  redrawn = performance.now();
}

addEventListener("click", (click) => {
  const control = click.target.closest("#main :is(a, button):not(.dock *)");
  if (!control || !click.detail || performance.now() - redrawn > AIMING_MS) return (redrawn = -Infinity);
  const { top, height } = control.getBoundingClientRect();
  if (Math.abs(top + scrollY - before.get(control)) < height / 2) return (redrawn = -Infinity);
  click.preventDefault();
  click.stopImmediatePropagation();
}, true);
