// Draws a QR code as highestdie/formats/qr.py does: its size, a space, and its strokes.
import { correction, generate, mode } from "lean-qr";

export function drawCode(text, mask, quiet) {
  // Left to choose a mode, it takes ten times as long, and a link is all bytes anyway.
  const code = generate(mode.bytes(new TextEncoder().encode(text)), { mask, minCorrectionLevel: correction.M, maxCorrectionLevel: correction.M });
  let path = "";
  for (let y = 0; y < code.size; y++) {
    for (let x = 0; x < code.size; x++) {
      const start = x;
      while (x < code.size && code.get(x, y)) x++;
      if (x > start) path += `M${start + quiet} ${y + quiet}.5h${x - start}`;
    }
  }
  return `${code.size + 2 * quiet} ${path}`;
}
