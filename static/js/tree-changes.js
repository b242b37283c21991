// Ticking pages in the tree or on cards, and moving them by drag or by keyboard.
"use strict";
(() => {
  const { list, rows } = wikiTree;
  const ids = ["tree-pane", "ticked", "tree-select", "move-to", "move-back", "tree-says", "toast"];
  const [pane, bar, toggle, mover, back, says, toast] = ids.map((id) => document.getElementById(id));
  const filter = { of_kind: bar.dataset.kind, tag: bar.dataset.tagged };
  const filtered = Object.values(filter).some(Boolean);
  // A page is ticked as the nearest mark on or above it says. `above` is the way up from it when it was marked.
  const marks = new Map();
  let every = false;
  let anchor, lifted, dragged, landing, lingering;

  const idOf = (element) => Number(element?.closest?.("[data-id]")?.dataset.id ?? NaN);
  const cards = () => [...document.querySelectorAll(".page-card")];
  const selecting = () => !bar.hidden;

  function above(id) {
    const page = wikiTree.page(id);
    if (page) return page.above ? [page.above, ...above(page.above)] : [];
    return marks.get(id)?.above ?? (document.querySelector(`#inside #card-${id}`) ? wikiTree.way().filter(Boolean).reverse() : []);
  }

  // Of all that match a filter, the page knows only those whose cards it shows.
  function inherited(id) {
    if (every && filtered) return Boolean(document.getElementById(`card-${id}`));
    return marks.get(above(id).find((each) => marks.has(each)))?.on ?? every;
  }
  const ticked = (id) => marks.get(id)?.on ?? inherited(id);

  function tick(id, on) {
    if (every && filtered && !inherited(id)) return;
    if (!(every && filtered)) for (const other of [...marks.keys()]) if (above(other).includes(id)) marks.delete(other);
    marks.delete(id);
    if (on !== inherited(id)) marks.set(id, { on, above: above(id) });
  }

  function choose(element, run) {
    const among = element.matches(".twig") ? [...list.querySelectorAll("[data-id]")] : cards();
    const [from, to] = [among.indexOf(anchor), among.indexOf(element)];
    if (run && from >= 0) among.slice(Math.min(from, to), Math.max(from, to) + 1).forEach((each) => tick(idOf(each), true));
    else tick(idOf((anchor = element)), !ticked(idOf(element)));
    select(true);
  }

  function runs(on) {
    const found = [];
    for (const id of [...marks.keys()].filter((each) => marks.get(each).on === on).sort((a, b) => a - b)) {
      if (found.at(-1)?.[1] === id - 1) found.at(-1)[1] = id;
      else found.push([id, id]);
    }
    return found.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join();
  }
  const selection = () => ({ pages: runs(true), but: runs(false), ...(every && { every: 1, ...filter }) });

  function summary() {
    const on = [...marks.keys()].filter(ticked);
    const but = marks.size > on.length ? `, except ${marks.size - on.length}` : "";
    if (every) return (filtered ? "All that match" : "Every page") + but;
    if (!on.length) return "Tick some pages";
    const branch = on.some((id) => wikiTree.page(id)?.holds ?? true);
    return `${on.length} ${on.length === 1 ? "page" : "pages"}${branch ? " and all inside" : ""}${but}`;
  }

  function paint() {
    for (const element of list.querySelectorAll("[data-id]")) {
      element.setAttribute("aria-selected", ticked(idOf(element)));
      element.classList.toggle("lifted", Boolean(lifted?.ids.includes(idOf(element))));
    }
    for (const card of cards()) card.querySelector("input").checked = ticked(idOf(card));
    for (const button of bar.querySelectorAll("[data-panel]")) button.disabled = !(every || marks.size);
    if (bar.firstElementChild.textContent !== summary()) bar.firstElementChild.textContent = summary();
  }

  function select(on, all = on && every) {
    if (!on || all !== every) marks.clear();
    const leaving = !on && bar.contains(document.activeElement);
    [every, bar.hidden] = [all, !on];
    if (leaving) (toggle.offsetParent ? toggle : document.getElementById("tree-opener")).focus();
    toggle.setAttribute("aria-pressed", on);
    document.body.classList.toggle("selecting", on);
    paint();
  }

  const selectAll = () => (marks.clear(), select(true, true));
  toggle.onclick = () => select(!selecting());
  document.getElementById("tick-all").onclick = selectAll;
  document.getElementById("tick-none").onclick = () => select(false);
  for (const button of bar.querySelectorAll("[data-panel]")) {
    button.onclick = () => htmx.ajax("GET", `${button.dataset.panel}?${new URLSearchParams(selection())}`, "#panel");
  }
  list.addEventListener("drawn", paint);
  document.addEventListener("redrawn", paint);
  document.addEventListener("click", (event) => {
    const element = event.target.closest(".twig[data-id], .page-card");
    if (!element || event.defaultPrevented || !(selecting() || event.shiftKey)) return;
    if (!event.target.matches("input")) event.preventDefault();
    if (!selecting()) anchor = element.matches(".twig") && rows.get(Number(pane.dataset.page));
    choose(element, event.shiftKey);
  });

  // One that is ticked brings the others along.
  function lift(id) {
    if (!ticked(id)) return { ids: [id], values: { pages: id } };
    return { ids: [...marks.keys()].filter(ticked), values: selection() };
  }
  const fits = (load, into) => into >= 0 && ![into, ...above(into)].some((id) => load.ids.includes(id));
  function put(load, into) {
    htmx.ajax("POST", mover.dataset.panel, { source: says, swap: "none", values: { ...load.values, parent: into || "" } });
  }

  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig: { verb, path, formData } } }) => {
    if (verb !== "post" || !path.includes("/many/")) return;
    xhr.addEventListener("loadend", () => {
      if (xhr.status !== 200) return;
      const moved = path.startsWith(mover.dataset.panel);
      if (document.activeElement === back) list.querySelector("[tabindex='0']")?.focus();
      [lifted, back.hidden, says.textContent] = [null, !moved, ""];
      select(false);
      if (!moved) return;
      wikiTree.unfold(Number(formData.get("parent")), true);
      const offer = Object.assign(document.createElement("button"), { className: "button small", textContent: "Move back" });
      offer.onclick = () => back.click();
      toast.querySelector("li")?.append(offer);
    });
  });

  function shortcut(key, id) {
    if (key === "a") selectAll();
    else if (key === "z" && !back.hidden) back.click();
    else if (key === "v" && lifted && id >= 0) put(lifted, id);
    else if (key === "x" && id) {
      lifted = lift(id);
      says.textContent = "Picked up. Go to a page, or to “All pages” for the top, and press Ctrl-V. Escape cancels.";
      paint();
    } else return false;
    return true;
  }

  function pressed({ key, ctrlKey, metaKey, shiftKey, target }) {
    if (ctrlKey || metaKey) return shortcut(key.toLowerCase(), idOf(target));
    if (key === "Escape" && lifted) [lifted, says.textContent] = [null, "Left where it was."];
    else if (key === "Escape" && selecting()) select(false);
    else if (key === " " && target.matches(".twig[data-id]")) choose(target, shiftKey);
    else if (shiftKey && ["ArrowUp", "ArrowDown"].includes(key) && target.matches(".twig")) {
      for (const id of [idOf(target), idOf(document.activeElement)]) if (id) tick(id, true);
      select(true);
    } else return false;
    paint();
    return true;
  }
  for (const place of [list, pane.firstElementChild, bar]) {
    place.addEventListener("keydown", (event) => pressed(event) && event.preventDefault());
  }

  function hover(element) {
    if (element === landing) return;
    landing?.classList.remove("landing");
    (landing = element)?.classList.add("landing");
    clearTimeout(lingering);
    if (element?.getAttribute("aria-expanded") === "false") lingering = setTimeout(wikiTree.unfold, 800, idOf(element), true);
  }
  document.addEventListener("dragstart", (event) => {
    const id = idOf(event.target);
    dragged = id ? lift(id) : null;
    if (dragged) event.dataTransfer.effectAllowed = "all";
  });
  function over(event) {
    if (!dragged) return;
    hover(fits(dragged, idOf(event.target)) ? event.target.closest("[data-id]") : null);
    if (!landing) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = "move";
  }
  for (const type of ["dragenter", "dragover"]) document.addEventListener(type, over);
  document.addEventListener("drop", (event) => {
    if (!(dragged && landing)) return;
    event.preventDefault();
    put(dragged, idOf(landing));
  });
  document.addEventListener("dragend", () => hover((dragged = null)));
  paint();
})();
