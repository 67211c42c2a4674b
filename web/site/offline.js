// The service worker, which keeps the site for when there is no network. `src/site/build.rs` gives it `caromSite`.

const worker = /** @type {ServiceWorkerGlobalScope & {caromSite: {version: string, files: string[]}}} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Other sites on the same host have caches too.
const FAMILY = `carom ${scope} `;
const CACHE = FAMILY + worker.caromSite.version;

/**
 * @param {string} url
 * @returns {boolean} Whether the file's name comes from what it holds, so that it can never change.
 */
function isFixed(url) {
  return url.startsWith(`${scope}carom/`) && /-[0-9a-f]{16}\b/.test(url.slice(scope.length));
}

/**
 * @param {string} address
 * @returns {string} The one name that a file is kept under.
 */
function keyOf(address) {
  const url = new URL(address, scope);
  return url.origin + url.pathname.replace(/\/$/, "/index.html");
}

/** @param {string} url */
async function keep(url) {
  const old = isFixed(url) ? await caches.match(url) : undefined;
  const response = old ?? (await fetch(url, { cache: isFixed(url) ? "default" : "no-cache" }));
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${url}`);
  // A page that was reached by a redirect would be refused later, so only its content is kept.
  await (await caches.open(CACHE)).put(url, new Response(response.body, response));
}

/**
 * The server comes first, so that a rebuilt site shows at once.
 * @param {FetchEvent} event
 * @returns {Promise<Response>}
 */
async function answer(event) {
  const url = keyOf(event.request.url);
  const cache = await caches.open(CACHE);
  const kept = async () => (await cache.match(url)) ?? (await cache.match(`${url}.html`));
  const fixed = isFixed(url) ? await kept() : undefined;
  if (fixed) return fixed;
  try {
    const response = await fetch(event.request, isFixed(url) ? {} : { cache: "no-cache" });
    if (response.status === 200) event.waitUntil(cache.put(url, response.clone()).catch(() => {}));
    return response;
  } catch {
    return (await kept()) ?? Response.error();
  }
}

/** Drops what was kept of the site as it was before. */
async function takeOver() {
  const names = await caches.keys();
  await Promise.all(names.filter((name) => name.startsWith(FAMILY) && name !== CACHE).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

worker.addEventListener("install", (event) => {
  event.waitUntil(Promise.all(worker.caromSite.files.map(keyOf).map(keep)).then(() => worker.skipWaiting()));
});
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(scope)) event.respondWith(answer(event));
});
// A page names the listed lessons that it fetched before this worker was there.
worker.addEventListener("message", (event) => event.waitUntil(Promise.allSettled(event.data.map(keyOf).map(keep))));
