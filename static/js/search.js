// The dialog that finds and does: "/" or Ctrl-K opens it, results follow the typing, and the arrows and Enter choose one.
"use strict";
(() => {
  const dialog = document.getElementById("search");
  const form = dialog.querySelector("form");
  const box = form.elements.q;
  const results = document.getElementById("search-results");
  const status = document.getElementById("search-status");
  const options = () => [...results.querySelectorAll("[role=option]")];
  const chosen = () => results.querySelector("[aria-selected=true]");
  let timer, request, answered, then;

  function open(event) {
    event.preventDefault();
    if (!dialog.open) {
      // What it offered last time, such as an undo, may be out of date.
      answered = null;
      show("", "");
      dialog.showModal();
    }
    box.select();
    look();
  }

  function choose(option) {
    chosen()?.setAttribute("aria-selected", false);
    box.removeAttribute("aria-activedescendant");
    if (!option) return;
    option.setAttribute("aria-selected", true);
    box.setAttribute("aria-activedescendant", option.id);
    option.scrollIntoView({ block: "nearest" });
  }

  function show(html, message) {
    results.innerHTML = html;
    htmx.process(results);
    const count = options().length;
    results.hidden = !count;
    results.scrollTop = 0;
    box.setAttribute("aria-expanded", count > 0);
    status.textContent = message ?? (count ? "↑ ↓ to choose · Enter to go ahead · Esc to close" : "Nothing matches that.");
    choose(options()[0]);
  }

  // Resolves to whether the results now answer what is in the box.
  async function look() {
    clearTimeout(timer);
    request?.abort();
    const typed = box.value;
    const { signal } = (request = new AbortController());
    // The page's address says which party is on screen.
    const headers = { "HX-Current-URL": location.href };
    try {
      const response = await fetch(`${form.action}?${new URLSearchParams({ q: typed, brief: 1 })}`, { signal, headers, redirect: "error" });
      if (!response.ok) throw new Error(response.statusText);
      show(await response.text());
      answered = typed;
      return true;
    } catch {
      if (!signal.aborted) show("", "The search did not get through. Check your connection, or reload the page.");
      return false;
    }
  }

  document.addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open]:not(#search)") || event.altKey) return;
    const command = event.ctrlKey || event.metaKey;
    const typing = event.target.closest("input, textarea, select, [contenteditable]");
    if (command ? event.key === "k" : event.key === "/" && !typing) open(event);
  });
  document.querySelector("[data-search]").addEventListener("click", open);
  dialog.addEventListener("click", ({ target }) => {
    const option = target.closest(".found");
    if (option || target === dialog) dialog.close();
    if (option) [box.value, then] = ["", option.dataset.then];
  });
  // A panel that was sent tells of it before it tells that it has closed.
  document.addEventListener("acted", () => then && then !== location.pathname && location.assign(then));
  document.getElementById("panel").addEventListener("close", () => (then = null));
  dialog.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful || (then = null));
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(look, 120);
  });
  box.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.isComposing) return;
    event.preventDefault();
    const all = options();
    choose(all.at((all.indexOf(chosen()) + step) % all.length));
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (answered === box.value || (await look())) chosen()?.click();
  });
})();
