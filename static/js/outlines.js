// Draws outlines and covers on an adventure's picture. chart.js pans and zooms, and reports clicks and Enter.
"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  const [page, chart, sample, name] = ["outlines", "chart", "sample", "place-name"].map(byId);
  const MOST_CORNERS = 200;
  const HINTS = { rectangle: "Drag a rectangle", outline: "Trace, or click corners," };
  // What each shape on its way to the server is for, and its path.
  const sent = new Set();
  let tool = "rectangle", corners = [], drag, hover, dragged, shown;
  let sending = Promise.resolve();

  const choices = () => [...page.querySelectorAll("[data-shape]")];
  const choice = (key) => choices().find((each) => each.dataset.shape === key);
  const spotAt = ({ clientX, clientY }) => new DOMPoint(clientX, clientY).matrixTransform(chart.getScreenCTM().inverse());
  const apart = (one, two) => Math.hypot(one.x - two.x, one.y - two.y) * chart.getScreenCTM().a;
  const rectangle = (from, to) => [from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }];
  const path = (spots) => spots.map(({ x, y }, at) => `${at ? "L" : "M"}${x} ${y}`).join("");

  // The next that lacks a shape, or else "", which is a new place.
  function after(key) {
    const all = choices(), at = all.indexOf(choice(key)) + 1, waiting = [key, ...[...sent].map((each) => each.key)];
    const lacks = ({ dataset }) => "lacking" in dataset && !waiting.includes(dataset.shape);
    return [...all.slice(at), ...all.slice(0, at)].find(lacks)?.dataset.shape ?? "";
  }
  let chosen = after();

  function prompt(button) {
    const words = button.textContent.trim(), again = chosen && !("lacking" in button.dataset) ? " again" : "";
    if (tool === "move") return ["Drag to move the map, or click a place to choose it. Chosen: ", words];
    if (chosen.includes(" ")) return [`${HINTS[tool]} over the secret door${again}: `, words];
    return [`${HINTS[tool]} round${again ? " it again:" : ""} `, chosen ? words : "a new place"];
  }

  function show() {
    if (!choice(chosen)) chosen = after();
    const button = choice(chosen), [hint, words] = prompt(button);
    for (const each of choices()) each.setAttribute("aria-pressed", each === button);
    for (const each of page.querySelectorAll("[data-tool]")) each.setAttribute("aria-pressed", each.dataset.tool === tool);
    page.dataset.using = tool;
    if (byId("next-shape").textContent !== hint + words) {
      byId("next-shape").replaceChildren(hint, Object.assign(document.createElement("b"), { textContent: words }));
    }
    const area = button.dataset.area ?? chart.querySelector(`[data-place="${chosen}"]`)?.getAttribute("d");
    byId("chosen-shape").setAttribute("d", area ?? "");
    byId("sent-shapes").setAttribute("d", [...sent].map((each) => each.area).join(""));
    byId("new-name").hidden = chosen !== "";
    showSample();
    showDrawing();
  }

  function showSample() {
    const number = choice(shown)?.dataset.shows, picture = sample.firstElementChild;
    const address = `${page.dataset.sample}?place=${number}&edition=${byId("shapes").dataset.edition}`;
    sample.hidden = !number;
    if (!number || picture.getAttribute("src") === address) return;
    picture.src = address;
    sample.lastElementChild.textContent = `${choice(number).textContent.trim()}, as players first see it`;
  }

  function showDrawing() {
    const spots = drag?.far ? drag.spots : [...corners, ...(hover && corners.length ? [hover] : [])];
    const boxed = tool === "rectangle" && spots.length > 1;
    byId("drawn-shape").setAttribute("d", boxed ? `${path(rectangle(spots[0], spots.at(-1)))}z` : path(spots));
    byId("drawn-corners").setAttribute("d", corners.map(({ x, y }) => `M${x} ${y}h0`).join(""));
    byId("finish-shape").disabled = corners.length < 3;
    byId("cancel-shape").disabled = !corners.length;
  }

  function choose(key) {
    [chosen, corners] = [key, []];
    show();
    const list = byId("shapes"), row = choice(chosen).parentNode;
    const above = row.offsetTop - list.scrollTop;
    if (above < 0 || above + row.offsetHeight > list.clientHeight) list.scrollTop = row.offsetTop - list.clientHeight / 2;
  }

  // The next place is offered at once, and shapes wait their turn, so that a quick hand loses none.
  function send(spots) {
    const step = Math.ceil(spots.length / MOST_CORNERS), kept = spots.filter((_, at) => at % step === 0);
    const shape = { key: chosen, area: `${path(kept)}z` }, [place, to = ""] = chosen.split(" ");
    const points = kept.map(({ x, y }) => `${Math.round(x)},${Math.round(y)}`).join(" ");
    const values = { place, to, points, name: place ? "" : name.value, on: byId("chart-base").dataset.picture };
    if (!place) name.value = "";
    sent.add(shape);
    shown = chosen;
    choose(chosen && after(chosen));
    sending = sending.then(() => post(values)).then((accepted) => {
      shape.accepted = accepted;
      if (accepted) return;
      sent.delete(shape);
      name.value ||= values.name;
      choose(shape.key);
    });
  }

  async function post(values) {
    let accepted = false;
    page.addEventListener("htmx:afterRequest", note);
    function note({ target, detail }) {
      if (target === page) accepted = detail.xhr.status === 200;
    }
    await htmx.ajax("POST", page.dataset.shapes, { source: page, values }).catch(() => {});
    page.removeEventListener("htmx:afterRequest", note);
    return accepted;
  }

  function corner(spot) {
    if (tool === "rectangle" && corners.length) return apart(corners[0], spot) > 5 && send(rectangle(corners[0], spot));
    if (corners.length > 2 && [corners[0], corners.at(-1)].some((each) => apart(each, spot) < 10)) return send(corners);
    corners.push(spot);
    showDrawing();
  }

  // chart.js takes over a pointer that this has kept from it, or that it would ignore.
  function handOver({ pointerId, clientX, clientY }) {
    chart.dispatchEvent(new PointerEvent("pointerdown", { pointerId, clientX, clientY }));
  }

  function press(event) {
    if (!event.isTrusted || !chart.contains(event.target)) return;
    dragged = false;
    if (event.button) return handOver(event);
    if (drag) handOver(drag.latest);
    const pans = !event.isPrimary || tool === "move" || (tool === "outline" && corners.length);
    drag = pans ? null : { latest: event, spots: [spotAt(event)] };
    if (drag) event.preventDefault();
    showDrawing();
  }

  function move(event) {
    hover = spotAt(event);
    if (drag?.latest.pointerId === event.pointerId) {
      drag.latest = event;
      drag.far ||= apart(drag.spots[0], hover) > 6;
      if (apart(drag.spots.at(-1), hover) > 4) drag.spots.push(hover);
    }
    if (drag || corners.length) showDrawing();
  }

  function release(event) {
    if (drag?.latest.pointerId !== event.pointerId) return;
    const { spots, far } = drag;
    [drag, dragged] = [null, far];
    if (far && event.type === "pointerup") send(tool === "rectangle" ? rectangle(spots[0], spotAt(event)) : spots);
    showDrawing();
  }

  function type(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") [corners, drag] = [[], null];
    else if (event.key === "Backspace") corners.pop();
    else if (event.key.toLowerCase() === "f" && corners.length > 2) send(corners);
    const { x, y, width, height } = chart.getBoundingClientRect();
    hover = spotAt({ clientX: x + width / 2, clientY: y + height / 2 });
    showDrawing();
  }

  page.addEventListener("pointerdown", press, true);
  addEventListener("pointermove", move);
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
  chart.addEventListener("contextmenu", (event) => event.preventDefault());
  chart.addEventListener("keydown", type);
  page.addEventListener("keydown", () => (dragged = false), true);
  chart.addEventListener("picked", ({ detail }) => {
    if (dragged) return;
    if (tool !== "move") corner(detail);
    else if (detail.place) choose((shown = detail.place));
  });
  page.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    if (button.id === "finish-shape") send(corners);
    else if (button.id === "cancel-shape") choose(chosen);
    else if (button.dataset.tool) (tool = button.dataset.tool), choose(chosen);
    else if ("shape" in button.dataset) choose((shown = button.dataset.shape));
  });
  document.addEventListener("redrawing", () => queueMicrotask(() => {
    for (const shape of sent) if (shape.accepted) sent.delete(shape);
    show();
  }));
  show();
})();
