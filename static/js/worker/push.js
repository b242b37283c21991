// Shows each push as a notification, and leads a tap to the place where it can be answered.
"use strict";

function onThisSite(address) {
  try {
    const url = new URL(address ?? "/", location.origin);
    if (url.origin === location.origin) return url.href;
  } catch {}
  return `${location.origin}/`;
}

function read(data) {
  try {
    return data.json() ?? {};
  } catch {
    return {};
  }
}

async function setBadge(count) {
  if (Number.isInteger(count)) await navigator.setAppBadge?.(count).catch(() => {});
}

// Safari ends a subscription whose pushes show nothing, so even one that cannot be read is shown.
function notify({ title, body, tag, url, waiting }) {
  const options = { body, tag, icon: SITE.icon, badge: SITE.mark, data: { url: onThisSite(url) } };
  return Promise.all([registration.showNotification(title || "Delvekeep", options), setBadge(waiting)]);
}

// A window that shows another page is left alone, since someone may be typing in it.
async function bringUp(address) {
  const pageOf = (url) => new URL(url).pathname;
  const found = (await clients.matchAll({ type: "window" })).find(({ url }) => pageOf(url) === pageOf(address));
  if (!found) return clients.openWindow(address);
  await found.focus().catch(() => {});
  if (found.url !== address) await found.navigate(address);
}

async function renew({ oldSubscription, newSubscription }) {
  const { pushManager } = registration;
  let made = newSubscription ?? (await pushManager.getSubscription());
  if (!made) {
    // Some browsers do not say what the old one was.
    const applicationServerKey = oldSubscription?.options.applicationServerKey ?? (await (await fetch(SITE.pushKey)).text());
    made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  }
  const { endpoint, keys } = made.toJSON();
  const request = { method: "POST", headers: { "HX-Request": "true" }, body: new URLSearchParams({ endpoint, ...keys }) };
  // The device has been removed.
  if ((await fetch(SITE.renew, request)).status === 404) await made.unsubscribe();
}

async function stopPushes() {
  const unsubscribe = async () => (await registration.pushManager.getSubscription())?.unsubscribe();
  const closeAll = async () => (await registration.getNotifications()).forEach((shown) => shown.close());
  await Promise.allSettled([unsubscribe(), closeAll(), setBadge(0)]);
}

addEventListener("push", (event) => event.waitUntil(notify(read(event.data))));
addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event)));
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringUp(onThisSite(event.notification.data?.url)));
});
