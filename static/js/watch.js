// Runs after the first script, and says so at once if that never started.
if (!globalThis.highestDie) {
  document.documentElement.dataset.engine = "failed";
  navigator.serviceWorker?.controller?.postMessage("heal");
}
