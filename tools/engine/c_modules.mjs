// Takes out the code of built-in modules that the page never imports. Importing one raises ImportError.
//
// The linker lays out each module's functions together, starting with its PyInit. Python reaches
// them only through the function table, so emptying their slots leaves them as dead code.
import binaryen from "binaryen";
import { exported, exportsOf, functionsOf, globalsOf } from "./parts.mjs";

const UNUSED = `_bz2 _codecs_cn _codecs_hk _codecs_iso2022 _codecs_jp _codecs_kr _codecs_tw _ctypes _decimal _elementtree
  _lsprof _multibytecodec _pickle _symtable _zoneinfo cmath mmap pyexpat`.split(/\s+/);
// The C libraries of _decimal and pyexpat lie between the last module, _symtable, and this.
const END = "_Py_Get_Getpath_CodeObject";

function functionsAfter(wasm, inits) {
  const starts = new Set(exportsOf(wasm).filter(({ name }) => name.startsWith("PyInit_") || name === END).map(({ value }) => value));
  const found = new Set();
  let inside = false;
  for (const { name } of functionsOf(wasm)) {
    if (starts.has(name)) inside = inits.has(name);
    if (inside) found.add(name);
  }
  return found;
}

function addStandIns(wasm) {
  const { i32, none } = binaryen, globals = globalsOf(wasm);
  const base = globals.find((each) => each.base === "__memory_base").name;
  const offset = globals.find(({ name }) => name === exported(wasm, "PyExc_ImportError")).init;
  const importError = wasm.i32.load(0, 0, wasm.i32.add(wasm.global.get(base, i32), wasm.copyExpression(offset)));
  const raise = wasm.call(exported(wasm, "PyErr_SetNone"), [importError], none);
  wasm.addFunction("refuse", none, i32, [], wasm.block(null, [raise, wasm.i32.const(0)], i32));
  wasm.addFunction("trap", none, none, [], wasm.unreachable());
}

export function dropUnusedModules(wasm) {
  const inits = new Set(UNUSED.map((name) => exported(wasm, `PyInit_${name}`)));
  const unused = functionsAfter(wasm, inits);
  const { name, table, offset, data: slots } = binaryen.getElementSegmentInfo(wasm.getElementSegmentByIndex(0));
  // Identical functions were merged. So one may serve another module, if its slot is among that
  // module's, or it has an export or a second slot.
  const strays = slots.filter((each, at) => unused.has(each) && !unused.has(slots[at + 1]));
  for (const each of strays) unused.delete(each);
  for (const { value } of exportsOf(wasm)) unused.delete(value);
  for (const [at, each] of slots.entries()) if (slots.indexOf(each) < at) unused.delete(each);

  addStandIns(wasm);
  wasm.removeElementSegment(name);
  wasm.addActiveElementSegment(table, name, slots.map((each) => (inits.has(each) ? "refuse" : unused.has(each) ? "trap" : each)), offset);
}
