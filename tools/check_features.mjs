// Checks the features in static/ against the oldest browsers that we name, by MDN's data.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = { safari_ios: 16.4, chrome_android: 112, firefox: 113 };
// Each of these is either tested for before use, or only improves on what shows without it.
const OPTIONAL = new Set([
  "text-wrap", "forced-color-adjust", "print-color-adjust", "resize", "cursor", "@page", "@property",
  "canShare", "share", "willReadFrequently",
]);

const tooNew = (feature) => Boolean(feature?.__compat) && Object.entries(OLDEST).some(([browser, oldest]) =>
  ![feature.__compat.support[browser]].flat().some((each) =>
    each?.version_added && !each.flags && !each.version_removed && parseFloat(`${each.version_added}`.replace("≤", "")) <= oldest));
const read = (folder) => readdirSync(folder, { recursive: true }).filter((name) => name.includes(".")).map((name) => readFileSync(`${folder}/${name}`, "utf8")).join("\n");
const names = (text, pattern) => new Set(Array.from(text.matchAll(pattern), (found) => found[1]));
const css = read("static/css").replace(/\/\*.*?\*\//gs, ""), js = read("static/js").replace(/^\s*\/\/.*$/gm, "");
const owners = { ...data.javascript.builtins, ...data.javascript.builtins.Intl, ...data.api };
const member = (name) => Object.values(owners).flatMap((each) => each[name] ?? each[`${name}_static`] ?? []);

const found = [
  ...[...names(css, /[{;]\s*([a-z][a-z-]+):/g)].filter((name) => tooNew(data.css.properties[name])),
  ...[...names(css, /\b([a-z-]+)\(/g)].filter((name) => tooNew(data.css.types[name] ?? data.css.types.color[name])),
  ...[...names(css, /\S?:([a-z][a-z-]+)/g)].filter((name) => tooNew(data.css.selectors[name])).map((name) => `:${name}`),
  ...[...names(css, /@([a-z-]+)/g)].filter((name) => tooNew(data.css["at-rules"][name])).map((name) => `@${name}`),
  ...[...names(js, /(?<![\w."'`])([A-Z]\w+|[a-z]\w+(?=\())/g)].filter((name) => tooNew(owners[name])),
  // With no types to go by, a method counts as too new only if everything that has it is.
  ...[...names(js, /\.(\w+)\(/g)].filter((name) => member(name).length && member(name).every(tooNew) && !new RegExp(`(?<!\\.)\\b${name}(\\(.*\\) \\{| =)`).test(js)),
].filter((name) => !OPTIONAL.has(name));

if (found.length) {
  console.error(`Too new for ${JSON.stringify(OLDEST)}: ${found.join(", ")}`);
  process.exit(1);
}
