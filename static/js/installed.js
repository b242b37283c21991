// Starts the service worker, and tells it when the sheets that it keeps may have changed.
"use strict";
(() => {
  const { worker, signedIn, campaign } = document.currentScript.dataset;
  const workers = navigator.serviceWorker;
  if (!workers) return;
  // A busy table asks the server at most this often. A sheet asks at each change.
  const GAP = document.getElementById("sheet-header") ? 0 : 5000;
  let timer, last = 0, active;
  const tell = (news) => (active ? active.active.postMessage(news) : workers.ready.then((found) => ((active = found), tell(news))));

  function flush() {
    timer = clearTimeout(timer);
    last = Date.now();
    tell({ campaign, at: Number(document.body.dataset.at) });
  }

  if (signedIn) workers.register(worker).catch(() => {});
  tell({ campaign, signedOut: /(^|; )signed_out=1/.test(document.cookie) });
  document.addEventListener("redrawing", () => (timer ??= setTimeout(flush, Math.max(last + GAP - Date.now(), 200))));
  document.addEventListener("visibilitychange", () => timer && flush());
  document.addEventListener("live-ended", () => tell({}));
})();
