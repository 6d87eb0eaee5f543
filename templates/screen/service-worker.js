// Serves the site from the network when it can, and from a cache when it cannot.
//
// The build prefixes BUILD, which has the digest of every file that may be cached. A cache key is
// a URL and a digest, so a worker never serves a file of another build.

const ROOT = new URL(globalThis.BUILD.root, location);
const SCOPE = registration.scope;
// Each language, and each site on the origin, has its own.
const CACHE_NAME = `hanoi-pages ${SCOPE}`;
const TIMEOUT_MS = 5000;
// Some hosts respond with 403 for a missing file.
const REMOVED_STATUSES = [403, 404, 410];
const CONTENT_TYPES = {
  html: "text/html",
  css: "text/css",
  js: "text/javascript",
  svg: "image/svg+xml",
  webmanifest: "application/manifest+json",
};
const ASSET_QUERY = "?via-service-worker";
const ASSET_URL = /(<(link|script) [^>]*|^@import url\()"[\w./-]+\.(css|js)(?=")/gm;
const DIGESTS = new Map(
  Object.entries(globalThis.BUILD.digests).map(([path, digest]) => [resolvePath(path), digest]),
);
// The ids of the open pages that use the cache, and of those that have a file of another build.
const [cachedClients, otherBuildClients] = [new Set(), new Set()];

function resolvePath(path) {
  return normalizeUrl(ROOT + path.replace(/[%?#]/g, encodeURIComponent));
}

/** The same result for every spelling of a file's URL. */
function normalizeUrl(url) {
  const { origin, pathname } = new URL(url);
  const path = pathname
    .replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/[^\w./-]/g, (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, "0")}`);
  return origin + path.replace(/\/$/, "/index.html");
}

/** Some hosts serve a page without its suffix. */
function findFileUrl(requestUrl) {
  const url = normalizeUrl(requestUrl);
  return DIGESTS.has(`${url}.html`) ? `${url}.html` : url;
}

const getCacheKey = (url, digest = DIGESTS.get(url)) => `${url}?${digest}`;

async function computeDigest(body) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", body), 0, 8);
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Without no-cache, a browser reuses a file from memory and never asks the worker. */
function createResponse(body, originalHeaders) {
  const headers = new Headers(originalHeaders);
  headers.set("Cache-Control", "no-cache");
  for (const name of ["Vary", "Content-Length", "Content-Encoding"]) headers.delete(name);
  return new Response(body, { headers });
}

async function cacheBundle(cache) {
  const url = resolvePath(globalThis.BUILD.bundle);
  const body = await (await fetch(url, { cache: "no-cache" })).arrayBuffer();
  if ((await computeDigest(body)) !== DIGESTS.get(url)) throw Error(`${url} is of another build`);
  const stream = new Response(body).body.pipeThrough(new DecompressionStream("gzip"));
  const lines = (await new Response(stream).text()).trim().split("\n");
  const cacheLine = (line) => {
    const [path, text] = JSON.parse(line);
    const headers = { "Content-Type": `${CONTENT_TYPES[path.split(".").pop()]}; charset=utf-8` };
    return cache.put(getCacheKey(resolvePath(path)), createResponse(text, headers));
  };
  await Promise.all(lines.map(cacheLine));
}

/** Another language, or the page that is open, may have downloaded the file already. */
async function cacheFile(cache, url) {
  const key = getCacheKey(url);
  for (const mode of ["force-cache", "no-cache"]) {
    const response = (await caches.match(key)) ?? (await fetch(url, { cache: mode }));
    if (response.status >= 500) throw Error(`${url} responded with ${response.status}`);
    const body = await response.arrayBuffer();
    if ((await computeDigest(body)) === DIGESTS.get(url)) {
      return cache.put(key, createResponse(body, response.headers));
    }
  }
}

/** Cache this build, with its version of each file that the visitor has opened. */
async function installBuild() {
  const cache = await caches.open(CACHE_NAME);
  const openedUrls = (await cache.keys()).map((key) => normalizeUrl(key.url));
  await cacheBundle(cache);
  for (const url of new Set([...globalThis.BUILD.precached.map(resolvePath), ...openedUrls])) {
    if (DIGESTS.has(url) && !(await cache.match(getCacheKey(url)))) await cacheFile(cache, url);
  }
  await skipWaiting();
}

async function deleteOtherBuilds() {
  const cache = await caches.open(CACHE_NAME);
  const staleKeys = (await cache.keys()).filter(
    ({ url }) => url !== getCacheKey(normalizeUrl(url)),
  );
  // A newer worker may be filling the cache. It will delete these in its turn.
  if (!registration.installing) await Promise.all(staleKeys.map((key) => cache.delete(key)));
  await clients.claim();
}

async function uninstallIfRemoved() {
  const response = await fetch(location, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (!REMOVED_STATUSES.includes(response?.status)) return;
  await Promise.all([registration.unregister(), caches.delete(CACHE_NAME)]);
}

/** It makes a new request, because WebKit ignores `cache` when given a navigation's own. */
function fetchFromHost({ url, mode, headers, redirect }, isListed) {
  const isNavigation = mode === "navigate";
  return fetch(url.replace(ASSET_QUERY, ""), {
    // Keys and plans are not listed, and stay out of the HTTP cache too.
    cache: isNavigation && !isListed ? "no-store" : "no-cache",
    mode: isNavigation ? "same-origin" : mode,
    headers,
    redirect,
  });
}

/** Resolves to the response, and to whether it is this build's file. Updates the cache. */
async function fetchFile(request, url, hasFallback) {
  const isListed = DIGESTS.has(url);
  const timeout = new Promise((_, reject) => hasFallback && setTimeout(reject, TIMEOUT_MS));
  const response = await Promise.race([fetchFromHost(request, isListed), timeout]);
  if (response.status >= 500 && hasFallback) throw Error(`${url}: status ${response.status}`);
  if (isListed && REMOVED_STATUSES.includes(response.status)) {
    await (await caches.open(CACHE_NAME)).delete(url, { ignoreSearch: true });
  }
  if (response.status !== 200) return [response, false];
  if (!isListed) return [createResponse(response.body, response.headers), false];

  const body = await response.arrayBuffer();
  const digest = await computeDigest(body);
  const isThisBuild = digest === DIGESTS.get(url);
  if (!hasFallback && !(await matchCache(url))) {
    const cache = await caches.open(CACHE_NAME);
    // A full disk must not fail the request.
    await cache
      .put(getCacheKey(url, digest), createResponse(body, response.headers))
      .catch(() => {});
  }
  return [createResponse(body, response.headers), isThisBuild];
}

const matchCache = (url) => caches.match(getCacheKey(url), { cacheName: CACHE_NAME });

/** It is shown at the missing page's URL, so its links need a base. */
async function createFallbackPage() {
  const page = await matchCache(normalizeUrl(`${SCOPE}no-network.html`));
  if (!page) return Response.error();
  const html = (await page.text()).replace("<head>", () => `<head><base href="${SCOPE}">`);
  return createResponse(html, page.headers);
}

/** A handout's thumbnail becomes a blank sheet, and any other file is a network error. */
function createPlaceholder(url) {
  if (!url.includes("/thumbnails/")) return Response.error();
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 7" style="background:#fff"/>`;
  return createResponse(svg, { "Content-Type": CONTENT_TYPES.svg });
}

async function respondToNavigation(event, url) {
  const cached = await matchCache(url);
  try {
    const [response, isThisBuild] = await fetchFile(event.request, url, Boolean(cached));
    if (!isThisBuild) {
      otherBuildClients.add(event.resultingClientId);
      event.waitUntil(uninstallIfRemoved());
    }
    return response;
  } catch {
    cachedClients.add(event.resultingClientId);
    return cached ?? createFallbackPage();
  }
}

/** A page's files all come from one build, even if the network comes or goes while it loads. */
async function respondToSubresource({ request, clientId }, url) {
  const cached = await matchCache(url);
  if (cached && cachedClients.has(clientId)) return cached;
  const canUseCache = () => Boolean(cached) && !otherBuildClients.has(clientId);
  try {
    const [response, isThisBuild] = await fetchFile(request, url, canUseCache());
    if (isThisBuild || !DIGESTS.has(url)) return response;
    if (cachedClients.has(clientId)) return cached ?? Response.error();
    otherBuildClients.add(clientId);
    return response;
  } catch {
    if (!canUseCache()) return createPlaceholder(url);
    cachedClients.add(clientId);
    return cached;
  }
}

/**
 * Firefox reuses the style sheets and scripts of the first visit, which no worker controlled, until
 * they expire. A query string makes it ask the worker.
 */
async function addAssetQueries(response) {
  const isText = /^text\/(html|css)/.test(response.headers.get("Content-Type"));
  if (!isText || response.status !== 200) return response;
  const text = await response.clone().text();
  const rewritten = text.replace(ASSET_URL, `$&${ASSET_QUERY}`);
  // A file that is not UTF-8 would be corrupted.
  if (rewritten === text || text.includes("\ufffd")) return response;
  return createResponse(rewritten, response.headers);
}

addEventListener("install", (event) => event.waitUntil(installBuild()));
addEventListener("activate", (event) => event.waitUntil(deleteOtherBuilds()));
addEventListener("fetch", (event) => {
  const { method, url, mode, headers } = event.request;
  if (method !== "GET" || !url.startsWith(ROOT) || headers.has("Range")) return;
  const respond = mode === "navigate" ? respondToNavigation : respondToSubresource;
  event.respondWith(respond(event, findFileUrl(url)).then(addAssetQueries));
});
