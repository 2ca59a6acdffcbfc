// Finds what differs between two drawings of an element, from their HTML alone. Parsing is most of
// a patch's cost, and most of a screen stays as it was.
const EMPTY = /^<(input|img|br|hr)\b|\/>$/;
// What these hold can be parsed by itself, unlike the inside of a drawing or a table.
const HOLDER = /^<(div|section|details|summary|form|nav|ul|ol|li|p|h2|button)\b/;

// The elements in some HTML, as a tree of slices. The HTML is our own: every "<" in it starts a
// tag, every ">" ends one, and only empty elements go unclosed. The root lists the `long` texts.
export function outline(html) {
  const long = [];
  let node = { inside: html, children: [], long };
  for (let end = 0, at; (at = html.indexOf("<", end)) >= 0; ) {
    node.hasText ||= at > end;
    if (at - end > 2000) long.push(html.slice(end, at));
    end = html.indexOf(">", at) + 1;
    if (html[at + 1] === "/") {
      node.inside = html.slice(node.start, at);
      node = node.parent;
    } else {
      const child = { opening: html.slice(at, end), inside: "", children: [], hasText: false, start: end, parent: node };
      node.children.push(child);
      if (!EMPTY.test(child.opening)) node = child;
    }
  }
  node.hasText ||= !html.endsWith(">");
  return node;
}

// What an element keeps through a change: its kind and its id. One with no id, unless it is a button,
// keeps its whole tag but for the values of its data attributes.
function shape({ opening }) {
  const [kind] = opening.match(/\w+/), id = opening.match(/ id="[^"]*"/) ?? "";
  return id || kind === "button" ? `${kind}${id}` : opening.replace(/( data-[\w-]+)="[^"]*"/g, "$1");
}
const same = (old, now) => old.opening === now.opening && old.inside === now.inside;
const alike = (old, now) => same(old, now) || (HOLDER.test(now.opening) && shape(old) === shape(now));

// How many entries have come in at the top of a list, pushing the others down.
const pushed = (old, now) => (now.opening?.startsWith("<ol") && old.children.length ? Math.max(0, now.children.findIndex((each) => same(old.children[0], each))) : 0);

// Each change has an element, and its new `opening` tag, or its new `inside`, or HTML to put
// `first` in it and how many children it then `keeps`.
export function changes(element, old, now) {
  if (old?.inside === now.inside) return [];
  const added = old ? pushed(old, now) : 0, rest = now.children.slice(added);
  const aligned =
    old && !old.hasText && !now.hasText &&
    // A browser extension may have added elements of its own, so the page's are counted too.
    element.children.length === old.children.length &&
    (added ? rest.length <= old.children.length : rest.length === old.children.length) &&
    rest.every((child, at) => alike(old.children[at], child));
  if (!aligned) return [{ element, inside: now.inside }];
  const found = rest.flatMap((child, at) => {
    if (same(old.children[at], child)) return [];
    const within = changes(element.children[at], old.children[at], child);
    return child.opening === old.children[at].opening ? within : [{ element: element.children[at], opening: child.opening }, ...within];
  });
  if (added) found.push({ element, first: now.inside.slice(0, rest[0].start - rest[0].opening.length - now.start), keeps: now.children.length });
  return found;
}
