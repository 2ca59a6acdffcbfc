// Works out a QR code as highestdie/formats/qr.py does: a byte for each module, 0 where it is dark.
import { correction, generate, mode } from "lean-qr";

export function drawCode(text, mask, quiet) {
  // Left to choose a mode, it takes ten times as long, and a link is all bytes anyway.
  const bytes = mode.bytes(new TextEncoder().encode(text));
  const code = generate(bytes, { mask, minCorrectionLevel: correction.M, maxCorrectionLevel: correction.M });
  const size = code.size + 2 * quiet, modules = new Uint8Array(size * size).fill(255);
  for (let y = 0; y < code.size; y++) {
    for (let x = 0; x < code.size; x++) if (code.get(x, y)) modules[(y + quiet) * size + x + quiet] = 0;
  }
  return modules;
}
