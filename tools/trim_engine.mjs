// Cuts Pyodide down to what its own glue calls. The rest serves extension modules, and we load none.
// Usage: node trim_engine.mjs FOLDER. The wasm's data is left exactly as it is.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { minify } from "terser";

const shipped = (path) => fileURLToPath(new URL(`../node_modules/${path}`, import.meta.url));
const out = (name) => join(process.argv[2], name);
const linked = (path) => new WebAssembly.Module(readFileSync(path));
// Naming them keeps the tool from writing anything that the oldest browsers can't read.
const FEATURES = ["exception-handling", "reference-types", "bulk-memory", "bulk-memory-opt", "mutable-globals", "sign-ext", "nontrapping-float-to-int", "multivalue"];

const source = shipped("pyodide/pyodide.asm.wasm"), whole = linked(source);
const loader = readFileSync(shipped("pyodide/pyodide.mjs"), "utf8");
let glue = readFileSync(shipped("pyodide/pyodide.asm.js"), "utf8");

function cut(pattern, replacer) {
  if (!new RegExp(pattern).test(glue)) throw new Error(`Pyodide's glue has changed: nothing matches ${pattern}`);
  glue = glue.replace(pattern, replacer);
}

const EXPORT = /var (\w+)=Module\["\1"\]=(?:wasmExports\["\w+"\]|\d+);/g;
const wordsIn = (text) => new Set(text.match(/[\w$]+/g));
const used = wordsIn(glue.replace(EXPORT, "") + loader);
cut(EXPORT, (line, name) => (used.has(name) ? line : ""));

const kept = new Set([
  "__main_argc_argv", // The glue finds it under the name "main".
  ...Array.from(glue.matchAll(/(?:wasmExports(?:\["|\.)|resolveGlobalSymbol\(")(\w+)/g), ([, name]) => name),
  ...WebAssembly.Module.imports(whole).filter(({ module }) => module.startsWith("GOT.")).map(({ name }) => name),
]);
const roots = WebAssembly.Module.exports(whole).map(({ name }) => name).filter((name) => kept.has(name));
const graph = [{ name: "outside", root: true, reaches: roots }, ...roots.map((name) => ({ name, export: name }))];
writeFileSync(out("graph.json"), JSON.stringify(graph));
const flags = [source, "-f", out("graph.json"), "-o", out("pyodide.wasm"), ...FEATURES.map((each) => `--enable-${each}`)];
execFileSync(process.execPath, [shipped("binaryen/bin/wasm-metadce"), ...flags], { stdio: ["ignore", "ignore", "inherit"] });

// The glue also carries graphics, sound and more, for the same modules.
const wanted = new Set(WebAssembly.Module.imports(linked(out("pyodide.wasm"))).map(({ name }) => name));
const offered = new Set();
cut(/var wasmImports=\{([^}]*)\}/, (_, pairs) => {
  const needed = pairs.split(",").filter((pair) => wanted.has(pair.split(":")[0]));
  for (const pair of needed) offered.add(pair.split(":").at(-1));
  return `var wasmImports={${needed}}`;
});
const PUBLISHED = /Module\["(\w+)"\]=\1;/g;
const properties = new Set((glue.replace(PUBLISHED, "") + loader).match(/(?<=[."'])[\w$]+/g));
cut(PUBLISHED, (line, name) => (properties.has(name) ? line : ""));
cut(/(?<=[;}])(\w+)\.sig="\w+";/g, (line, name) => (offered.has(name) ? line : ""));
// A direct eval could reach any name, so nothing near it would be dropped. Our CSP forbids it anyway.
cut(/(?<![\w.])eval\(/g, "(0,eval)(");
const { code } = await minify(glue, { keep_classnames: true, keep_fnames: /^[A-Z]/, compress: { defaults: false, unused: true, dead_code: true, side_effects: true, passes: 3 } });
writeFileSync(out("pyodide.js"), code);
