// The first bytes of a link, as hex: enough to tell its game before the engine can read it.
// docs/formats.md has the layout. Nothing here is trusted beyond choosing which game to teach.
const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

export async function peek(payload) {
  const bytes = (payload.slice(4, -6).match(/.{1,43}/g) ?? []).slice(0, 40).flatMap((chunk) => {
    const number = [...chunk].reduce((sum, digit) => sum * 62n + BigInt(DIGITS.indexOf(digit)), 0n);
    const size = Math.floor((chunk.length * Math.log2(62)) / 8);
    return Array.from({ length: size }, (_, at) => Number((number >> BigInt(8 * (size - 1 - at))) & 255n));
  }).slice(payload[0] === "1" ? 0 : 3);
  let packed = bytes.slice(1);
  if (bytes[0] === 1) {
    const stream = new Blob([new Uint8Array(packed)]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
    packed = (await stream.getReader().read()).value;
  }
  return Array.from(packed.slice(0, 24), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
