// Every page comes from the network. Only when that fails does the offline page stand in for it.
"use strict";
const FRAME = `offline-${SITE.version}`;
// Files have no closing slash, but for these. A long download must not depend on the worker staying awake.
const DOWNLOADS = ["/download/", "/file/"];
const isPage = ({ pathname }) => pathname.endsWith("/") && !DOWNLOADS.some((ending) => pathname.endsWith(ending));

// Where a browser takes such rules, nothing else so much as wakes the worker.
async function leaveTheRestAlone(event) {
  const matching = (parts) => ({ urlPattern: new URLPattern(parts) });
  await event.addRoutes([
    { condition: matching({ search: "offline" }), source: "fetch-event" },
    ...DOWNLOADS.map((ending) => ({ condition: matching({ pathname: `*${ending}` }), source: "network" })),
    { condition: { ...matching({ pathname: "*/" }), requestMode: "navigate", requestMethod: "GET" }, source: "fetch-event" },
    { condition: matching({}), source: "network" },
  ]);
}

async function keepFrame() {
  await (await caches.open(FRAME)).addAll([SITE.offlinePage, ...SITE.offlineFiles]);
}

async function takeOver() {
  // With this, a page is asked for while the worker is still waking.
  await registration.navigationPreload?.enable();
  for (const name of await caches.keys()) if (name.startsWith("offline-") && name !== FRAME) await caches.delete(name);
  await clients.claim();
}

const fromFrame = (address) => caches.match(address, { cacheName: FRAME, ignoreVary: true });

async function page(event) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    return (await fromFrame(SITE.offlinePage)) ?? Response.error();
  }
}

addEventListener("install", (event) => {
  skipWaiting();
  event.waitUntil(Promise.all([keepFrame(), leaveTheRestAlone(event).catch(() => {})]));
});
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => {
  const { request } = event, url = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && isPage(url)) event.respondWith(page(event));
  else if (url.search === "?offline") event.respondWith(fromFrame(request).then((found) => found ?? fetch(request)));
});
