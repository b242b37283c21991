// Turns push on and off for this browser, and says why where it cannot be on.
"use strict";
(() => {
  const box = document.getElementById("push");
  const status = box.querySelector("[role=status]");
  const list = box.querySelector("[data-devices]");
  const { key, subscribe, token } = box.dataset;
  const siteKey = Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
  const NO_SERVICE =
    "This browser could not reach its push service. Check its connection and try again. " +
    "In Brave, first turn on “Use Google services for push messaging” in its privacy settings.";
  const PATIENCE = 30000;
  let busy;

  class Refusal extends Error {}

  function obstacle() {
    if (!isSecureContext) return "insecure";
    if (navigator.serviceWorker && "PushManager" in window && "Notification" in window) {
      return Notification.permission === "denied" ? "denied" : "";
    }
    // An iPad calls itself a Mac.
    const apple = /iPhone|iPad/.test(navigator.userAgent) || (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);
    return apple ? "uninstalled" : "unsupported";
  }

  // One that was made for another key, as before a site was set up again, can take no push from this one.
  async function subscription() {
    const found = await (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
    if (!found || String(new Uint8Array(found.options.applicationServerKey)) === String(siteKey)) return found;
    await found.unsubscribe();
  }

  async function show() {
    const state = obstacle() || (list.querySelector("[data-here]") && (await subscription()) ? "on" : "off");
    for (const each of box.querySelectorAll("[data-state]")) each.hidden = each.dataset.state !== state;
  }

  async function post(url, fields) {
    const request = { method: "POST", headers: { "X-CSRFToken": token, "HX-Request": "true" }, body: new URLSearchParams(fields) };
    const answer = await fetch(url, request).catch(() => null);
    if (answer?.status === 422) throw new Refusal(await answer.text());
    if ([401, 403].includes(answer?.status)) throw new Refusal("You have been signed out. Reload this page.");
    if (!answer?.ok) throw new Refusal("The server did not answer. Try again in a moment.");
    list.innerHTML = await answer.text();
  }

  async function subscribeAnew() {
    const { pushManager } = await navigator.serviceWorker.ready;
    // An old one may be another account's, or one that its service has dropped.
    await (await subscription())?.unsubscribe();
    return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: siteKey });
  }

  async function turnOn() {
    // Safari asks only if this is the first thing that a tap does.
    if ((await Notification.requestPermission()) !== "granted") return "Push stays off, since notifications were not allowed.";
    status.textContent = "Turning push on…";
    const made = await Promise.race([subscribeAnew(), new Promise((_, fail) => setTimeout(fail, PATIENCE))]);
    const { endpoint, keys } = made.toJSON();
    await post(subscribe, { endpoint, ...keys });
    return "Done. Send a test below to see how a notice looks.";
  }

  async function remove(button) {
    const here = button.closest("[data-here]");
    await post(button.dataset.remove, { device: button.value });
    if (here && !obstacle()) await (await subscription())?.unsubscribe();
    return "That device gets no more pushes.";
  }

  box.addEventListener("click", async ({ target }) => {
    const button = target.closest("button");
    if (!button || busy) return;
    busy = true;
    try {
      status.textContent = await (button.dataset.remove ? remove : turnOn)(button);
      status.className = "";
    } catch (error) {
      status.textContent = error instanceof Refusal ? error.message : NO_SERVICE;
      status.className = "error";
    }
    busy = false;
    await show();
    if (!button.offsetParent) status.focus();
  });
  // They may come back from their settings with notifications allowed.
  document.addEventListener("visibilitychange", show);
  show();
})();
