// The search dialog: "/" or Ctrl-K opens it, results follow the typing, and the arrows and Enter choose one.
"use strict";
(() => {
  const dialog = document.getElementById("search");
  const form = dialog.querySelector("form");
  const box = form.elements.q;
  const results = document.getElementById("search-results");
  const status = document.getElementById("search-status");
  const options = () => [...results.querySelectorAll("[role=option]")];
  const chosen = () => results.querySelector("[aria-selected=true]");
  let timer, request, answered;

  function open(event) {
    event.preventDefault();
    if (!dialog.open) dialog.showModal();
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
    const count = options().length;
    results.hidden = !count;
    results.scrollTop = 0;
    box.setAttribute("aria-expanded", count > 0);
    status.textContent = message ?? (count ? "↑ ↓ to choose · Enter to open · Esc to close" : "Nothing matches that.");
    choose(options()[0]);
  }

  // Resolves to whether the results now answer what is in the box.
  async function look() {
    clearTimeout(timer);
    request?.abort();
    const typed = box.value;
    if (!typed.trim()) return show("", status.dataset.idle), false;
    const { signal } = (request = new AbortController());
    try {
      const response = await fetch(`${form.action}?${new URLSearchParams({ q: typed, brief: 1 })}`, { signal, redirect: "error" });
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
  dialog.addEventListener("click", ({ target }) => (target === dialog || target.closest("a")) && dialog.close());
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
