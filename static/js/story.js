// Opens Story where the reader left off, and keeps the box in its place while news arrives above it.
"use strict";
(() => {
  const foot = document.getElementById("story-foot");
  const opening = document.querySelector("[data-opens]");
  const top = () => foot.getBoundingClientRect().top;
  if (opening && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") {
    history.scrollRestoration = "manual";
    opening.scrollIntoView();
    addEventListener("pagehide", () => (history.scrollRestoration = "auto"));
  }

  document.addEventListener("redrawing", () => {
    const before = top();
    if (before > innerHeight) return;
    // The redraw follows at once, and a box that still fits on the screen may move down it.
    queueMicrotask(() => scrollBy(0, Math.min(top() - before, Math.max(foot.getBoundingClientRect().bottom - innerHeight, 0))));
  });
})();
