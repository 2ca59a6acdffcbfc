// What a wasm module is made of, as lists.
import binaryen from "binaryen";

const listed = (length, at) => Array.from({ length }, (_, index) => at(index));

export const exportsOf = (wasm) => listed(wasm.getNumExports(), (at) => binaryen.getExportInfo(wasm.getExportByIndex(at)));
export const functionsOf = (wasm) => listed(wasm.getNumFunctions(), (at) => binaryen.getFunctionInfo(wasm.getFunctionByIndex(at)));
export const globalsOf = (wasm) => listed(wasm.getNumGlobals(), (at) => binaryen.getGlobalInfo(wasm.getGlobalByIndex(at)));
export const exported = (wasm, name) => binaryen.getExportInfo(wasm.getExport(name)).value;
