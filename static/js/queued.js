// What is tapped and typed on a sheet while the engine wakes, as intents with their values.
// It is stored, so that the next visit does it if this tab closes first.
const KEY = "highestdie:queued";
let unstored = null;

export function queued() {
  try {
    const kept = unstored ?? JSON.parse(localStorage.getItem(KEY));
    return kept?.build === import.meta.url ? kept : null;
  } catch {
    return null;
  }
}

export function queue(intent, ...typed) {
  const steps = queued()?.steps ?? [];
  if (typed.length && steps.at(-1)?.[0] === intent) steps.pop();
  unstored = { build: import.meta.url, link: location.hash, steps: [...steps, [intent, ...typed]] };
  try {
    localStorage.setItem(KEY, JSON.stringify(unstored));
    unstored = null;
  } catch {
    // With no room for it, it lasts as long as the tab.
  }
}

// Whichever tab wakes first takes it, so it is done once.
export function takeQueued() {
  const taken = queued();
  try {
    localStorage.removeItem(KEY);
  } catch {
    // With storage blocked, no sheet was kept to tap on.
  }
  return taken;
}
