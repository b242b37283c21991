// Shows how much waits in the tab's title and on the app's badge, and reports how far the reader has looked.
"use strict";
(() => {
  const SOON = 2000;
  const LATER = 30000;
  const { dataset } = document.body;
  const { url } = document.currentScript.dataset;
  const marks = { seen: 0, read: 0 };
  let elsewhere = url ? null : 0;
  let sent, timer;

  function count() {
    const here = Number(dataset.waiting);
    document.title = document.title.replace(/^(\(\d+\) )?/, here ? `(${here}) ` : "");
    if (elsewhere !== null) navigator.setAppBadge?.(here + elsewhere).catch(() => {});
  }

  async function report() {
    timer = clearTimeout(timer);
    const body = new URLSearchParams(marks);
    if (!marks.seen || sent === String(body)) return;
    sent = String(body);
    const headers = { ...JSON.parse(document.body.getAttribute("hx-headers")), "HX-Request": "true" };
    const at = dataset.at;
    try {
      const answer = await (await fetch(url, { method: "POST", body, headers, keepalive: true })).json();
      if (answer.errors) return;
      if (at === dataset.at) dataset.waiting = answer.here;
      ({ elsewhere } = answer);
      count();
    } catch {
      sent = null;
    }
  }

  function isReadToEnd(list) {
    const { bottom, height } = list.getBoundingClientRect();
    return height && bottom < innerHeight + 200 && list.scrollHeight - list.scrollTop - list.clientHeight < 40;
  }

  // A page that is left open on a desk has seen nothing, so only arriving or stirring counts.
  function look() {
    const [at, list] = [Number(dataset.at), document.querySelector("[data-reads]")];
    const before = marks.seen + marks.read;
    if (document.hidden) return;
    marks.seen = at;
    if (marks.read < at && list && isReadToEnd(list)) marks.read = at;
    if (marks.seen + marks.read === before) return;
    if (!sent || document.querySelector("#awaited[data-news]")) {
      clearTimeout(timer);
      timer = setTimeout(report, SOON);
    }
    timer ??= setTimeout(report, LATER);
  }

  document.addEventListener("redrawn", count);
  count();
  if (!url || !document.getElementById("awaited")) return;
  for (const type of ["pointermove", "pointerdown", "keydown", "wheel", "touchmove", "pane-shown"]) {
    document.addEventListener(type, look, { passive: true });
  }
  document.addEventListener("visibilitychange", () => (document.hidden ? report() : look()));
  addEventListener("pagehide", report);
  addEventListener("load", look);
})();
