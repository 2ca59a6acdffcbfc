// Chromium optimises a function on a guess at where each of its indirect calls leads, and starts again
// when a guess is wrong. For Python's main loop that happened three or four times in a start, at 150 ms
// a time. So all the calls of one type go through one small function, where there is nothing to guess.
import binaryen from "binaryen";

function caller(type, table, text) {
  const [, params = "", result = ""] = text.match(new RegExp(String.raw`\(type \$${type} \(func(?: \(param ([^)]*)\))?( \(result [^)]*\))?\)\)`));
  const operands = `${params} i32`.trim().split(" ");
  const passed = operands.map((_, at) => `(local.get ${at})`).join(" ");
  return `(func $through-${type} (param ${operands.join(" ")})${result} (call_indirect ${table} (type $${type}) ${passed}))`;
}

// Binaryen can't walk a function from JavaScript, so this works on the module as text, and gives a new one.
export function poolIndirectCalls(wasm) {
  const text = wasm.emitText(), tables = new Map();
  const rewritten = text.replace(/\(call_indirect (\S+) \(type \$(\w+)\)/g, (_, table, type) => {
    tables.set(type, table);
    return `(call $through-${type}`;
  });
  const callers = Array.from(tables, ([type, table]) => caller(type, table, text));
  const pooled = binaryen.parseText(`${rewritten.trimEnd().slice(0, -1)}${callers.join("\n")})`);
  pooled.setFeatures(wasm.getFeatures());
  return pooled;
}
