// Pyodide's wasm could be loaded at any address, so each start works out some 30,000 pointers. The glue
// always loads it at the same one, so they are worked out here instead.
import binaryen from "binaryen";
import { exported, globalsOf } from "./parts.mjs";

const constant = (expression) => (binaryen.getExpressionId(expression) === binaryen.ConstId ? binaryen.getExpressionInfo(expression).value : null);

function fix(wasm, global, value) {
  wasm.removeGlobal(global);
  wasm.addGlobal(global, binaryen.i32, false, wasm.i32.const(value));
}

// Offers a function's statements of one kind to `doNow`, and takes out those that it did.
function runAhead(wasm, func, kind, doNow) {
  wasm.runPasses(["reorder-globals", "simplify-globals", "precompute"]);
  const { body } = binaryen.getFunctionInfo(func);
  const isDone = (each) => binaryen.getExpressionId(each) === kind && doNow(binaryen.getExpressionInfo(each));
  binaryen.Block.setChildren(body, binaryen.Block.getChildren(body).filter((each) => !isDone(each)));
}

// Gives the memory's first contents, which the wasm no longer holds: static/js/interpreter.js writes them.
export function fixAddresses(wasm, bases) {
  for (const { base, name } of globalsOf(wasm)) if (base in bases) fix(wasm, name, bases[base]);

  runAhead(wasm, wasm.getStart(), binaryen.GlobalSetId, ({ name, value }) => {
    const isKnown = constant(value) !== null;
    if (isKnown) fix(wasm, name, constant(value));
    return isKnown;
  });
  const segment = wasm.getDataSegmentInfo(wasm.getDataSegmentByIndex(0));
  const memory = Buffer.concat([Buffer.alloc(segment.offset), Buffer.from(segment.data)]);
  runAhead(wasm, wasm.getFunction(exported(wasm, "__wasm_apply_data_relocs")), binaryen.StoreId, ({ ptr, offset, value }) => {
    const isKnown = constant(ptr) !== null && constant(value) !== null;
    if (isKnown) memory.writeInt32LE(constant(value), constant(ptr) + offset);
    return isKnown;
  });
  return memory;
}
