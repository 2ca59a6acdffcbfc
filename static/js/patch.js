// Patches one region of the page to new HTML without disturbing typing, focus or open folds.
import { Idiomorph } from "idiomorph";

let typedIn = null;
addEventListener("input", (event) => {
  typedIn = event.target;
  setTimeout(() => (typedIn = null));
}, true);
for (const name of ["click", "submit"]) addEventListener(name, () => (typedIn = null), true);

const callbacks = {
  beforeNodeMorphed(now, next) {
    if (now === typedIn && now.id === next.id) return false;
    // Equal markup can hide a field whose live value differs.
    return !now.isEqualNode(next) || Boolean(now.matches?.(FIELDS) || now.querySelector?.(FIELDS));
  },
  beforeAttributeUpdated: (name) => name !== "open",
};
const FIELDS = "input, textarea, select";

export function patch(id, html) {
  const region = document.getElementById(id);
  const focused = region.contains(document.activeElement) && document.activeElement;
  const around = [];
  for (let each = focused; each && each !== region; each = each.parentElement) around.push(each);
  Idiomorph.morph(region, html, { morphStyle: "innerHTML", callbacks });
  if (focused && document.activeElement === document.body) {
    // The control is gone, so the keyboard carries on from what held it.
    const nearest = around.find((each) => each.isConnected && !each.disabled) ?? document.getElementById("main");
    if (nearest.tabIndex < 0) nearest.tabIndex = -1;
    nearest.focus({ preventScroll: true });
  }
}
