// A double tap does one thing, whatever its first half has moved under the finger.
// A touch is judged by when and where it landed, since iOS never counts taps in `click.detail`.
const DOUBLE_MS = 350, DOUBLE_PX = 40;
let press = null, last = null;

addEventListener("pointerdown", (event) => (press = event), true);
addEventListener("keydown", (event) => {
  press = null;
  // On the GM's screen, a key stands for the control that names it.
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.matches("input, textarea, select") || !document.querySelector(".gm")) return;
  const key = CSS.escape(event.key);
  const control = document.querySelector(`[data-key="${key}"], [data-number="${key}"] a`);
  if (!control) return;
  event.preventDefault();
  control.matches("textarea") ? control.focus() : control.click();
}, true);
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
