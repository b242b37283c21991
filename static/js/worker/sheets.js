// Keeps the signed-in person's own sheets, one entry for each campaign. The server says which are theirs.
"use strict";
const SHEETS = "sheets";
const OWNER = "owner";
const entryOf = (campaign) => `${SITE.sheets}${campaign}`;
const store = (cache, address, value) => cache.put(address, new Response(JSON.stringify(value)));
// One at a time, or an answer that was on its way could bring back what a sign-out has removed.
let queue = Promise.resolve();

async function forgetEverything() {
  await Promise.all([caches.delete(SHEETS), caches.delete(OWNER), stopPushes()]);
}

// The owner outlasts a session that lapses, so that someone else's signing in is noticed.
async function belongTo(account) {
  const owner = await (await caches.match(SITE.sheets, { cacheName: OWNER }))?.json();
  if (owner === account) return;
  if (owner) await forgetEverything();
  await store(await caches.open(OWNER), SITE.sheets, account);
}

async function keepOnly(cache, own) {
  for (const address of await cache.keys()) {
    const kept = await (await cache.match(address)).json();
    const sheets = kept.sheets.filter(({ id }) => own.includes(id));
    if (!sheets.length) await cache.delete(address);
    else if (sheets.length < kept.sheets.length) await store(cache, address, { ...kept, sheets });
  }
}

const keptOf = async (campaign) => campaign && (await caches.match(entryOf(campaign), { cacheName: SHEETS }))?.json();

async function refresh({ campaign = "", at }) {
  const had = await keptOf(campaign);
  const since = had?.version === SITE.version ? had.at : "";
  // A live page has just heard that nothing is new.
  if (at === since) return store(await caches.open(SHEETS), entryOf(campaign), { ...had, seen: Date.now() });
  const request = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(15000) };
  const answer = await fetch(`${SITE.sheets}?${new URLSearchParams({ campaign, since })}`, request);
  if (answer.status === 401) return caches.delete(SHEETS);
  if (!answer.ok) return;
  const { account, own, ...fresh } = await answer.json();
  await belongTo(account);
  const cache = await caches.open(SHEETS);
  const whole = { ...(await keptOf(campaign)), ...fresh, seen: Date.now(), version: SITE.version };
  if ("at" in fresh && whole.sheets) await store(cache, entryOf(campaign), whole);
  await keepOnly(cache, own);
}

addEventListener("message", (event) => {
  const { signedOut } = event.data;
  if (signedOut) event.waitUntil(caches.delete(SHEETS));
  // With no connection, or no room, what is kept stays as it was.
  queue = queue.then(() => (signedOut ? forgetEverything() : refresh(event.data))).catch(() => {});
  event.waitUntil(queue);
});
