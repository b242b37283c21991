// The wiki's tree. It is a flat list of rows, each of which keeps its element, and so its focus, through a redraw.
"use strict";
const wikiTree = (() => {
  const MOST_REMEMBERED = 40;
  const READERS = { gms: ["hidden", "GMs only"], chosen: ["eye", "Chosen players"], private: ["person", "Only me"] };
  const [pane, list, opener, first, news] = ["tree-pane", "tree", "tree-opener", "tree-first", "tree-news"].map((id) => document.getElementById(id));
  const { url, wiki, memory } = pane.dataset;
  const current = Number(pane.dataset.page);
  const open = new Set(remembered());
  // Each is "id.number": a part of what is inside that page.
  const parts = new Set();
  const rows = new Map();
  let pages, branches, way, rootTitle, partSize, asking, stop;
  let newsNumber = news.dataset.number;

  function remembered() {
    try {
      return JSON.parse(localStorage[memory]).map(Number);
    } catch {
      return [];
    }
  }

  function remember() {
    try {
      localStorage[memory] = JSON.stringify([...open].slice(-MOST_REMEMBERED));
    } catch {
      // Storage may be full or forbidden. The tree then starts closed.
    }
  }

  function take(answer) {
    const moved = String(way) !== String(answer.way);
    ({ way, root: rootTitle, part: partSize } = answer);
    if (moved) way.forEach((id) => id && (open.delete(id), open.add(id)));
    [pages, branches] = [new Map(), new Map()];
    for (const [id, above, rank, among, title, kind, audience, holds] of answer.twigs) {
      pages.set(id, { id, above, rank, among, title, kind, audience, holds });
      if (!branches.has(above)) branches.set(above, []);
      branches.get(above).push(pages.get(id));
      parts.add(`${above}.${Math.floor(rank / partSize)}`);
    }
    draw();
    if (moved) showCurrent();
  }

  async function load() {
    for (const id of open) if (!branches.has(id)) parts.add(`${id}.0`);
    const wanted = [...parts].filter((part) => !parseInt(part) || open.has(parseInt(part)));
    asking?.abort();
    const { signal } = (asking = new AbortController());
    const at = current ? `&at=${current}` : "";
    try {
      const response = await fetch(`${url}?parts=${wanted}${at}`, { signal, headers: { "HX-Request": "true" } });
      if (response.ok) take(await response.json());
    } catch {
      // The next poll tries again.
      if (!signal.aborted) newsNumber = null;
    }
  }

  function row(key, depth, html) {
    if (!rows.has(key)) {
      rows.set(key, Object.assign(document.createElement("a"), { className: "twig", tabIndex: -1, innerHTML: html }));
      rows.get(key).setAttribute("role", "treeitem");
    }
    rows.get(key).style.setProperty("--depth", depth);
    return set(rows.get(key), { "aria-level": depth + 1 });
  }

  function set(element, attributes) {
    for (const [name, value] of Object.entries(attributes)) {
      if (value === null) element.removeAttribute(name);
      else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
    }
    return element;
  }

  function pageRow({ id, rank, among, title, kind, audience, holds }, depth) {
    const icon = '<svg aria-hidden="true"><use/></svg>';
    const element = row(id, depth, `<i class="twist"></i><i class="tick"></i>${icon}<bdi></bdi>${icon}`);
    const [, , emblem, name, mark] = element.children;
    const [sign, readers] = READERS[audience] ?? [];
    const art = holds && kind === "note" ? "folder" : kind;
    set(set(emblem, { class: `icon ${art}` }).firstChild, { href: `#kind-${art}` });
    set(set(mark, { class: "icon readers", hidden: sign ? null : "" }).firstChild, { href: sign ? `#i-${sign}` : null });
    if (name.textContent !== title) name.textContent = title;
    const label = readers ? `${title} (${readers})` : title;
    return set(element, {
      href: `${wiki}${id}/`,
      title: label,
      "data-id": id,
      "aria-label": label,
      "aria-posinset": rank + 1,
      "aria-setsize": among,
      "aria-expanded": holds ? open.has(id) : null,
      "aria-current": id === current ? "page" : null,
    });
  }

  function plainRow(key, depth, text, attributes) {
    const element = row(key, depth, '<i class="twist"></i><bdi></bdi>');
    element.lastChild.textContent = text;
    return set(element, { class: "twig more", draggable: false, ...attributes });
  }

  function* rowsInside(above, depth) {
    const more = (rank, words, left) => {
      const part = `${above}.${Math.floor(rank / partSize)}`;
      return plainRow(`${words} ${part}`, depth, `${words} (${left.toLocaleString("en-GB")})`, { "data-part": part });
    };
    const inside = branches.get(above) ?? [];
    let next = 0;
    for (const page of inside) {
      if (page.rank > next) yield more(page.rank - 1, "Show earlier", page.rank - next);
      next = page.rank + 1;
      yield pageRow(page, depth);
      if (open.has(page.id)) yield* rowsInside(page.id, depth + 1);
    }
    if (next < inside[0]?.among) yield more(next, "Show more", inside[0].among - next);
  }

  function draw() {
    const upwards = way[0] ? [plainRow("up", 0, `Up to ${rootTitle}`, { href: `${wiki}${way[0]}/` })] : [];
    const wanted = [...upwards, ...rowsInside(way[0], 0)];
    const [kept, focused, place] = [new Set(wanted), list.contains(document.activeElement), [...list.children].indexOf(stop)];
    for (const [key, element] of rows) if (!kept.has(element)) rows.delete(key), element.remove();
    wanted.forEach((element, index) => list.children[index] === element || list.insertBefore(element, list.children[index]));
    if (!kept.has(stop)) rest(wanted[Math.min(place, wanted.length - 1)] ?? rows.get(current) ?? wanted[0]);
    if (focused && document.activeElement !== stop) stop?.focus();
    list.dispatchEvent(new Event("drawn"));
  }

  // The tree is one stop for the Tab key.
  function rest(element) {
    if (stop) stop.tabIndex = -1;
    if ((stop = element)) stop.tabIndex = 0;
  }

  function unfold(id, wanted = !open.has(id)) {
    open.delete(id);
    if (wanted && id) open.add(id);
    remember();
    draw();
    if (wanted) return load();
  }

  function showMore(element) {
    parts.add(element.dataset.part);
    rest(element);
    load();
  }

  let typed = "";
  let typedAt = 0;
  function jump(letter, from) {
    const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
    typed = (Date.now() - typedAt < 700 ? typed : "") + letter;
    typedAt = Date.now();
    const all = [...list.children];
    const start = all.indexOf(from) + (typed.length === 1);
    return [...all.slice(start), ...all.slice(0, start)].find((each) => plain(each.textContent).startsWith(plain(typed)));
  }

  list.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [id, expanded] = [Number(target.dataset.id), target.getAttribute("aria-expanded")];
    const moves = {
      ArrowDown: () => target.nextSibling,
      ArrowUp: () => target.previousSibling,
      Home: () => list.firstChild,
      End: () => list.lastChild,
      ArrowRight: () => (expanded === "false" ? void unfold(id) : expanded && target.nextSibling),
      ArrowLeft: () => (expanded === "true" ? void unfold(id) : rows.get(pages.get(id)?.above ?? parseInt(target.dataset.part))),
      ...(target.dataset.part && { Enter: () => showMore(target), " ": () => showMore(target) }),
    };
    if (!moves[key] && !/^[\p{L}\p{N}]$/u.test(key)) return;
    event.preventDefault();
    (moves[key] ? moves[key]() : jump(key, target))?.focus();
  });
  list.addEventListener("focusin", ({ target }) => target !== list && rest(target));
  list.addEventListener("click", (event) => {
    const element = event.target.closest(".twig");
    if (element?.dataset.part) showMore(element);
    if (!event.target.matches("[aria-expanded] > .twist")) return;
    event.preventDefault();
    unfold(Number(element.dataset.id));
  });
  document.getElementById("tree-fold").onclick = () => (open.clear(), unfold(0, false));

  function showCurrent() {
    const element = rows.get(current);
    if (element) list.scrollTop += element.getBoundingClientRect().top - list.getBoundingClientRect().top - list.clientHeight / 2;
  }

  const drawerIsOpen = () => opener.getAttribute("aria-expanded") === "true" && opener.offsetParent;
  function showDrawer(shown) {
    opener.setAttribute("aria-expanded", shown);
    if (shown) showCurrent();
    (shown ? (stop ?? pane.querySelector("a")) : opener).focus({ preventScroll: true });
  }
  const outside = (target) => drawerIsOpen() && !target.closest("#tree-pane, #ticked, #panel, #toast");
  opener.onclick = () => showDrawer(true);
  document.getElementById("tree-closer").onclick = () => showDrawer(false);
  pane.addEventListener("keydown", (event) => event.key === "Escape" && !event.defaultPrevented && drawerIsOpen() && showDrawer(false));
  document.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && outside(target) && opener.setAttribute("aria-expanded", false));
  addEventListener("click", (event) => outside(event.target) && (event.preventDefault(), event.stopPropagation(), showDrawer(false)), true);

  document.addEventListener("redrawn", () => {
    if (newsNumber === news.dataset.number) return;
    newsNumber = news.dataset.number;
    load();
  });
  // A picture that this reader may not have leaves the emblem behind it.
  addEventListener("error", ({ target }) => target.matches?.(".page-art > img") && target.remove(), true);

  take(JSON.parse(first.textContent));
  first.remove();
  remember();
  if ([...open].some((id) => pages.get(id)?.holds && !branches.has(id))) load().then(showCurrent);
  return { list, rows, unfold, page: (id) => pages.get(id), way: () => way };
})();
