// Patches one region of the page to new HTML without disturbing typing, focus or open folds.
import { Idiomorph } from "idiomorph";
import { fitFields, spareUnbroken } from "./fields.js";
import { changes, outline } from "./changes.js";

// What only Python calls rides with the patcher, and not with the first screen.
export { drawCode } from "./codes.js";
export { onTyping } from "./fields.js";
export { isAsPut, putRecord } from "./records.js";
export { download, sharePicture } from "./files.js";

// Without any of these there is no focus, typing or open fold for Idiomorph to keep.
const STATEFUL = /<(a|button|input|textarea|select|details)\b| (id|tabindex|role="alert")/;
const drawn = new Map();
const parser = document.createElement("template");
let typedIn = null;
// Leaves a field as it is through this task's patches.
export function spare(field) {
  typedIn = field;
  setTimeout(() => (typedIn = null));
}
addEventListener("input", ({ target }) => spare(target), true);
for (const name of ["click", "submit"]) addEventListener(name, () => (typedIn = null), true);

const isOurs = (attribute) => attribute !== "open" && attribute !== "style";
const edited = (field) => ("defaultValue" in field ? field.value !== field.defaultValue : field.selected !== field.defaultSelected);
const callbacks = {
  beforeNodeMorphed(now, next) {
    if (now === typedIn && now.id === next.id) return false;
    // Equal markup can hide a field whose live value differs.
    return !now.isEqualNode(next) || [now, ...(now.querySelectorAll?.("input, textarea, option") ?? [])].some(edited);
  },
  beforeAttributeUpdated: isOurs,
};

function restate(element, next) {
  // The page's scripts give a tabindex to what they focus.
  const stale = element.getAttributeNames().filter((name) => isOurs(name) && name !== "tabindex" && !next.hasAttribute(name));
  for (const name of stale) element.removeAttribute(name);
  for (const { name, value } of next.attributes) if (isOurs(name) && element.getAttribute(name) !== value) element.setAttribute(name, value);
}

function apply({ element, opening, inside, first, keeps }) {
  if (first) {
    element.insertAdjacentHTML("afterbegin", first);
    return [...element.children].slice(keeps).forEach((each) => each.remove());
  }
  if (!opening && !(element.firstChild && STATEFUL.test(inside))) return void (element.innerHTML = inside);
  // Given a string, Idiomorph would make a whole new document to parse it, which takes far longer.
  parser.innerHTML = opening ?? inside;
  if (opening) restate(element, parser.content.firstChild);
  else Idiomorph.morph(element, parser.content, { morphStyle: "innerHTML", callbacks });
}

// A first layout loads fonts and rules. This one is over within its task, so nobody sees or hears it.
export function rehearse(draw) {
  requestAnimationFrame(() => setTimeout(() => {
    const stage = Object.assign(document.createElement("div"), { innerHTML: draw() });
    Object.assign(stage.style, { position: "fixed", inset: "0", contain: "strict" });
    document.getElementById("main").append(stage);
    stage.firstElementChild?.getBoundingClientRect();
    stage.remove();
  }));
}

// The HTML comes as UTF-8, because Pyodide builds a string one character at a time.
export function patch(id, bytes) {
  const region = document.getElementById(id);
  const focused = region.contains(document.activeElement) && document.activeElement;
  const around = [];
  for (let each = focused; each && each !== region; each = each.parentElement) around.push(each);
  const next = outline(new TextDecoder().decode(bytes));
  if (id === "main") spareUnbroken(next.long.join(" "));
  changes(region, drawn.get(id), next).forEach(apply);
  drawn.set(id, next);
  fitFields();
  if (focused && document.activeElement === document.body) {
    // The control is gone, so the keyboard carries on from what held it.
    const nearest = around.find((each) => each.isConnected && !each.disabled) ?? document.getElementById("main");
    if (nearest.tabIndex < 0) nearest.tabIndex = -1;
    nearest.focus({ preventScroll: true });
  }
}
