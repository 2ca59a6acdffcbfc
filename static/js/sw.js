// Serves one whole version of the app from the cache. The build writes in PAGE and FILES, which
// map paths to checksums.
//
// Versions share one cache, because files are named by their content: an update fetches only what
// changed, and an interrupted one carries on from what arrived. A version's page is stored last,
// and a worker only takes over once it has that, so no one ever meets half a version.
const scope = self.registration.scope;
const CACHE = `highestdie:${scope}`;
const address = (path) => new URL(path, scope).href;
const pageKey = address(`index.html?${encodeURIComponent(PAGE)}`);
const historyKey = address("versions.json");
const ours = [pageKey, ...Object.keys(FILES).map(address)];

async function store(cache, key, url, integrity) {
  if (await cache.match(key, { ignoreVary: true })) return;
  // What the page has just fetched comes from the HTTP cache. The checksum turns away a stale
  // copy, a cut-off one, or a hotel's login page.
  const response = await fetch(url, { integrity, cache: "force-cache" }).catch(() =>
    fetch(url, { integrity, cache: "reload" }),
  );
  // A navigation can't be answered with a response that was redirected.
  await cache.put(key, response.redirected ? new Response(response.body, response) : response);
}

async function fill() {
  const cache = await caches.open(CACHE);
  const arrivals = Object.entries(FILES).map(([path, integrity]) => store(cache, address(path), path, integrity));
  await Promise.allSettled(arrivals);
  await Promise.all(arrivals);
  await store(cache, pageKey, scope, PAGE);
}

// The version before this one stays, for a tab that is still running it.
async function prune() {
  const cache = await caches.open(CACHE);
  const previous = (await (await cache.match(historyKey))?.json()) ?? [];
  const keep = new Set([...ours, ...previous]);
  if (!self.registration.installing && !self.registration.waiting) {
    for (const request of await cache.keys()) if (!keep.has(request.url)) await cache.delete(request);
  }
  await cache.put(historyKey, new Response(JSON.stringify(ours)));
}

self.addEventListener("install", (event) => event.waitUntil(fill()));
self.addEventListener("activate", (event) => event.waitUntil(prune().then(() => self.clients.claim())));

self.addEventListener("message", (event) => {
  if (event.data === "update") self.skipWaiting();
  // Checking also refills a cache that something else on this origin has emptied.
  else event.waitUntil(fill().then(() => true, () => false).then((complete) => event.ports[0].postMessage(complete)));
});

self.addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0];
  const isPage = url === scope || url === address("index.html");
  if (event.request.method !== "GET" || !(isPage || url.startsWith(address("assets/")))) return;
  const cached = caches.match(isPage ? pageKey : url, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(cached.then((response) => response ?? fetch(event.request)));
});
