// Says so if the main script never runs.
function check() {
  if (globalThis.highestDie) return;
  document.documentElement.dataset.engine = "failed";
  document.documentElement.classList.remove("held-back");
  navigator.serviceWorker?.controller?.postMessage("heal");
}

if (document.readyState === "complete") check();
else addEventListener("load", check);
