// Cuts Pyodide down to what its own glue calls. The rest serves extension modules, and we load none.
// Usage: node trim.mjs FOLDER. None of the wasm's data is dropped.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import binaryen from "binaryen";
import { minify } from "terser";
import { fixAddresses } from "./addresses.mjs";
import { dropUnusedModules } from "./c_modules.mjs";
import { poolIndirectCalls } from "./indirect_calls.mjs";
import { exportsOf } from "./parts.mjs";

const shipped = (path) => fileURLToPath(new URL(`../../node_modules/${path}`, import.meta.url));
const out = (name) => join(process.argv[2], name);
const linked = (path) => new WebAssembly.Module(readFileSync(path));
// Naming them keeps the tool from writing anything that the oldest browsers can't read.
const FEATURES = ["ExceptionHandling", "ReferenceTypes", "BulkMemory", "BulkMemoryOpt", "MutableGlobals", "SignExt", "NontrappingFPToInt", "Multivalue"];
// Known addresses leave sums to fold and locals to drop. A whole -Oz takes minutes, and saves little more.
const TIDYING = ["optimize-instructions", "precompute-propagate", "simplify-locals", "vacuum", "coalesce-locals", "reorder-locals", "vacuum", "remove-unused-module-elements"];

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
const wasm = binaryen.readBinary(readFileSync(source));
wasm.setFeatures(FEATURES.reduce((all, name) => all | binaryen.Features[name], 0));
dropUnusedModules(wasm);
for (const { name } of exportsOf(wasm)) if (!kept.has(name)) wasm.removeExport(name);
wasm.runPasses(["remove-unused-module-elements"]);
const bases = Object.fromEntries(Array.from(glue.matchAll(/var _(__\w+_base)=new WebAssembly.Global\([^)]*,(\d+)\)/g), ([, name, value]) => [name, Number(value)]));
writeFileSync(out("pyodide.data"), fixAddresses(wasm, { __memory_base: bases.__memory_base, __table_base: bases.__table_base }));
binaryen.setPassArgument("separate-data-segments", "/dev/null");
binaryen.setPassArgument("separate-data-segments-global-base", "0");
wasm.runPasses(["separate-data-segments", ...TIDYING]);
const pooled = poolIndirectCalls(wasm);
// The glue reads this section, which text doesn't carry.
pooled.addCustomSection("dylink.0", new Uint8Array(WebAssembly.Module.customSections(whole, "dylink.0")[0]));
writeFileSync(out("pyodide.wasm"), pooled.emitBinary());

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
