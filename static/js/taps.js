// A double tap does one thing, whatever its first half has moved under the finger.
// A touch is judged by when and where it landed, since iOS never counts taps in `click.detail`.
const DOUBLE_MS = 350, DOUBLE_PX = 40;
let press = null, last = null;

addEventListener("pointerdown", (event) => (press = event), true);
addEventListener("keydown", () => (press = null), true);
addEventListener("click", (click) => {
  const control = click.target.closest("a, button, summary");
  const now = { press, repeats: control?.hasAttribute("data-repeats") };
  press = null;
  if (!control || !now.press) return;
  const { timeStamp, clientX, clientY, pointerType } = now.press;
  const second = pointerType === "mouse"
    ? click.detail === 2
    : last && timeStamp - last.press.timeStamp < DOUBLE_MS && Math.hypot(clientX - last.press.clientX, clientY - last.press.clientY) < DOUBLE_PX;
  if (!second || (now.repeats && last?.repeats)) return void (last = now);
  click.preventDefault();
  click.stopImmediatePropagation();
}, true);
