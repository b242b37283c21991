// The graph of places: finding one, lighting up its arrows, and opening or playing it. chart.js pans and zooms.
"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  const [chart, find, said] = ["chart", "graph-find", "graph-chosen"].map(byId);
  const links = byId("graph").dataset;
  const nodes = () => [...chart.querySelectorAll("[data-node]")];
  const nodeOf = (number) => chart.querySelector(`[data-node="${number}"]`);
  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
  let chosen, lit;

  const edit = (number) => number > 0 && location.assign(`${links.edit}?place=${number}`);
  const play = (number) => number > 0 && htmx.ajax("GET", `${links.try}?place=${number}`, "#panel");

  function light(number) {
    if (number === lit) return;
    lit = number;
    chart.querySelectorAll(".lit").forEach((each) => each.classList.remove("lit"));
    const own = number ? chart.querySelectorAll(`[data-node="${number}"], [data-joins~="${number}"]`) : [];
    own.forEach((each) => each.classList.add("lit"));
    chart.classList.toggle("lighting", own.length > 0);
  }

  function aimAt(node, down = 0) {
    const { e: x, f: y } = node.transform.baseVal[0].matrix;
    byId("graph-focus").dataset.focus = `${x} ${y + down}`;
  }

  // It is said as the list has it, which is also what a screen reader hears.
  function choose(node) {
    chosen = node?.dataset.node;
    light(chosen);
    if (node) (aimAt(node), chart.dispatchEvent(new Event("refocus")));
    const parts = byId(`node${chosen}`)?.querySelectorAll("h3, .badge, ul > li") ?? [];
    said.textContent = [...parts].map((part) => part.textContent.trim()).join(" · ");
  }

  // A name that starts with what was typed comes before one that only holds it.
  function search(step) {
    const typed = fold(find.value), name = (node) => fold(node.firstChild.textContent);
    const holding = typed ? nodes().filter((node) => name(node).includes(typed)) : [];
    const found = [...new Set([...holding.filter((node) => name(node).startsWith(typed)), ...holding])];
    choose(found[step ? (found.indexOf(nodeOf(chosen)) + 1) % found.length : 0]);
    if (typed && !found.length) said.textContent = "No place has that in its name.";
  }

  // An edit can move every box, so the view follows the chosen one, or else the start.
  function settle() {
    const was = byId("graph-focus").dataset.focus;
    nodeOf(chosen) ? aimAt(nodeOf(chosen)) : aimAt(nodes()[0], Math.floor(chart.clientHeight / 2) - 40);
    if (was !== byId("graph-focus").dataset.focus) chart.dispatchEvent(new Event("refocus"));
    light(chosen);
  }

  function onKey(event) {
    const step = { PageDown: 1, PageUp: -1 }[event.key], all = nodes();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (step) choose(all.at((Math.max(all.indexOf(nodeOf(chosen)), Math.min(-step, 0)) + step) % all.length));
    else if (event.key === "Enter" && chosen) edit(chosen);
    else if (event.key.toLowerCase() === "p" && chosen) play(chosen);
    else return void (event.key === "Escape" && choose(null));
    event.preventDefault();
    event.stopPropagation();
  }

  chart.parentNode.addEventListener("keydown", (event) => event.target === chart && onKey(event), true);
  chart.addEventListener("picked", ({ detail: { place = "" } }) => (place.startsWith("play ") ? play(place.slice(5)) : edit(place)));
  chart.addEventListener("pointerover", ({ target }) => light(target.closest("[data-node]")?.dataset.node ?? chosen));
  chart.addEventListener("pointerleave", () => light(chosen));
  byId("in-words").addEventListener("click", ({ target }) => play(target.dataset.play));
  find.addEventListener("input", () => search(0));
  find.addEventListener("keydown", ({ key }) => key === "Enter" && search(1));
  document.addEventListener("redrawing", () => (light(), queueMicrotask(settle)));
  settle();
})();
