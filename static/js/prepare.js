// An adventure's page: opens a place without leaving it, keeps the open one in step with the site, and saves it.
"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  const FIELDS = ["heading", "text"];
  const tidy = (text) =>
    text
      .split("\n")
      .map((line) => line.trimEnd())
      .join("\n")
      .trim();
  const versionsOf = (field) => Object.fromEntries(field.value.split(",").map((pair) => pair.split(":")));
  let form,
    editor,
    preview,
    edition = byId("places").dataset.edition,
    openings = 0;
  // What the last save sent, until the site's copy has been fetched; and the work that the next save waits for.
  let sent = {},
    settled = Promise.resolve();

  const isChanged = (name) =>
    tidy(sent[name] ?? form.elements[name].defaultValue) !== tidy(form.elements[name].value);
  const isUnsaved = () => FIELDS.some(isChanged);
  const tell = () => (byId("saved").textContent = isUnsaved() ? "Not saved yet" : "Saved");

  async function fetchDesk(number) {
    const html = await (await editor.ask(`${location.pathname}?desk&place=${number}`))?.text();
    return html && editor.make("template", { innerHTML: html }).content;
  }

  function showDesk(fresh) {
    byId("desk").replaceWith(fresh.getElementById("desk"));
    byId("chart-marks").replaceWith(fresh.getElementById("chart-marks"));
    htmx.process(byId("desk"));
    htmx.trigger(byId("desk"), "htmx:afterSwap");
    wire();
    document.dispatchEvent(new Event("redrawing"));
  }

  async function open(number, remember = true) {
    const turn = ++openings;
    if (!(await mayLeave()))
      return remember || history.pushState(null, "", `?place=${byId("desk").dataset.number}`);
    const fresh = await fetchDesk(number);
    if (turn !== openings) return;
    if (!fresh) return location.assign(`?place=${number}`);
    if (remember) history.pushState(null, "", `?place=${number}`);
    showDesk(fresh);
    byId("desk").focus({ preventScroll: true });
    const { top } = byId("desk").getBoundingClientRect();
    if (top < 0 || top > innerHeight * 0.7) byId("desk").scrollIntoView();
  }

  // A field that has been typed in keeps its text, and the version that it began from, so that saving shows any clash.
  function adopt(theirs) {
    const versions = versionsOf(form.elements.version);
    for (const name of FIELDS) {
      const field = form.elements[name],
        stored = theirs.elements[name].defaultValue,
        typed = field.value,
        changed = isChanged(name);
      if (changed && !(name in sent)) continue;
      const { selectionEnd } = field,
        wanted = changed || tidy(typed) === tidy(stored) ? typed : stored;
      field.defaultValue = stored;
      if (field.value !== wanted) field.value = wanted;
      if (typed !== wanted) field.setSelectionRange(selectionEnd, selectionEnd);
      versions[name] = versionsOf(theirs.elements.version)[name];
    }
    form.elements.version.value = Object.entries(versions)
      .map((pair) => pair.join(":"))
      .join(",");
    sent = {};
    tell();
    preview();
  }

  async function catchUp() {
    const mine = form,
      fresh = await fetchDesk(byId("desk").dataset.number),
      theirs = fresh?.querySelector("form");
    if (!theirs || mine !== form) return;
    if (theirs.getAttribute("action") === form.getAttribute("action")) return adopt(theirs);
    if (!isUnsaved()) return (history.replaceState(null, "", location.pathname), showDesk(fresh));
    byId("place-buttons")?.replaceWith(
      editor.make(
        "p",
        { className: "error" },
        "This place has been deleted. Copy your text before you open another.",
      ),
    );
  }

  const inTurn = (work) => (settled = settled.then(work, work));

  // Whether all that was typed is now on the site.
  function save(asked) {
    return inTurn(
      () =>
        !(asked || isUnsaved()) ||
        new Promise((done) => {
          const mine = form,
            sending = Object.fromEntries(FIELDS.map((name) => [name, form.elements[name].value]));
          form.addEventListener(
            "htmx:beforeSend",
            ({ detail: { xhr } }) =>
              xhr.addEventListener("loadend", () => {
                if (xhr.status !== 200 || mine !== form) return done(false);
                sent = sending;
                catchUp().finally(() => done(true));
              }),
            { once: true },
          );
          htmx.trigger(form, "save");
        }),
    );
  }

  // A place that has been deleted has lost its buttons, and cannot be saved.
  async function mayLeave() {
    if (!byId("place-buttons") || (await save())) return true;
    form.querySelector("[role=alert], .error")?.scrollIntoView({ block: "center" });
    return false;
  }

  // With a selection, its lines change sides. Without one, a new paragraph begins.
  function markLines(aloud) {
    const { value, selectionStart, selectionEnd } = editor.body,
      [start, end] = editor.lines();
    const lines = value
      .slice(start, end)
      .split("\n")
      .map((line) => line.replace(/^ {0,3}> ?/, ""));
    if (selectionStart === selectionEnd && (lines[0].trim() || !value.slice(start, end)))
      return editor.paragraph(aloud ? "> " : "");
    editor.write(lines.map((line) => (aloud ? `> ${line}` : line)).join("\n"), start, end);
  }

  // A forecast that is already there is kept, since each one is a simulation.
  function showPreview(box, html) {
    const forecasts = new Map(
      [...box.querySelectorAll("span[hx-get]")].map((each) => [each.getAttribute("hx-get"), each]),
    );
    box.innerHTML = html;
    for (const each of box.querySelectorAll("span[hx-get]")) {
      const known = forecasts.get(each.getAttribute("hx-get"));
      if (known && known.textContent !== "…")
        (each.replaceWith(known), forecasts.delete(each.getAttribute("hx-get")));
    }
    htmx.process(box);
  }

  function wire() {
    form = byId("desk").querySelector("form");
    const { text } = form.elements,
      box = byId("place-preview"),
      own = (editor = editorOf(text));
    let aloud;
    sent = {};
    // What is added goes above the exits.
    const lines = text.value.split("\n");
    while (lines.length && /^(- \[\[|$)/.test(lines.at(-1))) lines.pop();
    text.setSelectionRange(lines.join("\n").length, lines.join("\n").length);
    preview = own.previews(
      () => ({ text: text.value }),
      (html) => showPreview(box, html),
    );
    // A pasted picture is the GM's, unless it lands in what is read aloud.
    const file = form.querySelector("[data-upload]");
    own.putPicture = (markdown) => own.paragraph((aloud ?? text.value[own.lines()[0]] === ">") ? `> ${markdown}` : markdown);
    for (const type of ["paste", "drop"]) form.addEventListener(type, () => (aloud = undefined), true);
    form.addEventListener("input", tell);
    form.addEventListener("submit", (event) => (event.preventDefault(), save(true)));
    form.addEventListener("click", async ({ target }) => {
      const { lines, picture, panel } = target.closest("button")?.dataset ?? {};
      if (lines) markLines(lines === "aloud");
      if (picture) ((aloud = picture === "aloud"), file.click());
      if (panel && (await save())) htmx.ajax("GET", panel, "#panel");
    });
    tell();
    markList();
    showOpenInList();
  }

  function markList() {
    const wanted = byId("place-filter").value.trim().toLowerCase(),
      links = [...byId("places").querySelectorAll("a")];
    for (const link of links) {
      link.parentNode.hidden = !link.firstElementChild.textContent.toLowerCase().includes(wanted);
      link.setAttribute("aria-current", link.dataset.open === byId("desk").dataset.number);
    }
    if (wanted) byId("places").querySelector("details:has(li:not([hidden]))")?.setAttribute("open", "");
    byId("no-such-place").textContent = links.every((link) => link.parentNode.hidden)
      ? "No place has that in its name."
      : "";
    showDrafts();
  }

  function showOpenInList() {
    const list = byId("places"),
      link = list.querySelector("[aria-current=true]");
    link?.closest("details")?.setAttribute("open", "");
    const top = link?.offsetTop - list.scrollTop;
    if (top < 0 || top > list.clientHeight - link?.offsetHeight)
      list.scrollTop = link.offsetTop - list.clientHeight / 2;
  }

  // drafts.js keeps each under the address of its form.
  function showDrafts() {
    let keys = [];
    try {
      keys = Object.keys(localStorage);
    } catch {}
    const stem = `draft:${form.getAttribute("action").replace(/\d+\/$/, "")}`;
    const links = keys
      .filter((key) => key.startsWith(stem))
      .map((key) => byId(`place-${key.slice(stem.length, -1)}`)?.querySelector("[aria-current=false]"));
    const named = links.filter(Boolean).map((link) => {
      const copy = link.cloneNode();
      return (copy.append(link.firstElementChild.textContent), copy);
    });
    byId("unsaved-elsewhere").hidden = !named.length;
    byId("unsaved-elsewhere").replaceChildren(
      "Not saved yet, but kept in this browser: ",
      ...named.flatMap((link, at) => [at ? ", " : "", link]),
    );
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-open], a[href]:not([href^='#'], [target])");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (link.dataset.open) return (event.preventDefault(), open(link.dataset.open));
    if (event.defaultPrevented || !isUnsaved()) return;
    event.preventDefault();
    // A copy is outside the page, so its click does not come back here.
    mayLeave().then((may) => may && link.cloneNode().click());
  });
  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "s") return;
    event.preventDefault();
    if (!document.querySelector("dialog[open]")) save(true);
  });
  document.addEventListener("htmx:confirm", (event) => {
    const { elt, issueRequest } = event.detail;
    if (
      event.defaultPrevented ||
      !elt.matches("button") ||
      !elt.closest("[data-saves-first]") ||
      !isUnsaved()
    )
      return;
    event.preventDefault();
    save().then((saved) => saved && issueRequest());
  });
  document.addEventListener("redrawing", () =>
    queueMicrotask(() => {
      markList();
      if (edition !== (edition = byId("places").dataset.edition)) inTurn(catchUp);
    }),
  );
  byId("chart").addEventListener("picked", ({ detail: { place } }) => place && open(place));
  byId("place-filter").addEventListener("input", markList);
  byId("place-filter").addEventListener(
    "keydown",
    ({ key }) => key === "Enter" && byId("places").querySelector("li:not([hidden]) a")?.click(),
  );
  addEventListener("popstate", () => {
    const number =
      new URLSearchParams(location.search).get("place") ?? byId("places").querySelector("a").dataset.open;
    if (number !== byId("desk").dataset.number) open(Number(number), false);
  });
  wire();
})();
