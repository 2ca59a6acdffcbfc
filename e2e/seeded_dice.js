// Replaces the browser's secure source, so that a journey meets the same dice on every run.
(seed) => {
  if (!location.host) return;
  // Each load of a tab draws its own sequence, or a reload would make the same ids again.
  const loads = (sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1);
  let state = seed + Math.imul(loads, 0x632be5ab);
  Crypto.prototype.getRandomValues = (out) => {
    for (let at = 0; at < out.length; at++) {
      let mixed = (state = (state + 0x9e3779b9) | 0);
      for (const factor of [0x85ebca6b, 0xc2b2ae35]) mixed = Math.imul(mixed ^ (mixed >>> 15), factor);
      out[at] = mixed ^ (mixed >>> 16);
    }
    return out;
  };
}
