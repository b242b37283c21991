// Pans and zooms an adventure's map. The view is #chart's own, outside the live regions, so updates keep it.
// Inside it, data-box is the whole map, data-unit a marker's radius, and data-focus the spot to keep in view.
// A click or Enter sends "picked", with the spot and any data-place under it. "refocus" says that data-focus has moved.
"use strict";
(() => {
  const chart = document.getElementById("chart");
  if (!chart) return;
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const pointers = new Map();
  const numbers = (name) => chart.querySelector(`[data-${name}]`)?.dataset[name].split(" ").map(Number);
  // The middle of the view, and the map's units to a pixel.
  let x, y, scale, shown, zoomed, travelled;

  function draw() {
    const [width, height] = [chart.clientWidth * scale, chart.clientHeight * scale];
    if (width) chart.setAttribute("viewBox", [x - width / 2, y - height / 2, width, height].join(" "));
  }

  // A marker's radius stays between these many pixels, unless the whole map is asked for.
  function fit(whole) {
    const [left, top, width, height] = numbers("box"), [unit] = numbers("unit"), focus = numbers("focus");
    const all = Math.max(width / chart.clientWidth, height / chart.clientHeight, unit / 16);
    if (whole || !zoomed) scale = whole || !focus ? all : Math.min(all, unit / 9);
    const within = (spot, start, size, view) => (size > view ? Math.min(Math.max(spot, start + view / 2), start + size - view / 2) : start + size / 2);
    [x, y] = focus ?? [left + width / 2, top + height / 2];
    [x, y] = [within(x, left, width, chart.clientWidth * scale), within(y, top, height, chart.clientHeight * scale)];
    draw();
  }

  function follow() {
    const now = `${numbers("box")} ${numbers("focus")}`;
    if (!numbers("box") || !chart.clientWidth) return;
    now === shown && zoomed ? draw() : fit();
    shown = now;
  }

  const spotAt = ({ clientX, clientY }) => new DOMPoint(clientX, clientY).matrixTransform(chart.getScreenCTM().inverse());

  function zoom(factor, fixed = { x, y }) {
    const [unit] = numbers("unit"), next = Math.min(Math.max(scale / factor, unit / 80), unit * 4);
    [x, y] = [fixed.x + ((x - fixed.x) * next) / scale, fixed.y + ((y - fixed.y) * next) / scale];
    [scale, zoomed] = [next, true];
    draw();
  }

  function pan(right, down) {
    [x, y] = [x + right * scale, y + down * scale];
    draw();
  }

  function pick(at) {
    const place = document.elementFromPoint(at.clientX, at.clientY)?.dataset.place, { x, y } = spotAt(at);
    chart.dispatchEvent(new CustomEvent("picked", { detail: { x, y, place } }));
    const { point, read, moved } = document.getElementById("chart-marks")?.dataset ?? {};
    if (point) htmx.ajax("POST", point, { source: chart, values: { x, y, moved } });
    if (read && place) htmx.ajax("GET", `${read}?place=${place}`, "#reading");
  }

  const commands = { in: () => zoom(1.4), out: () => zoom(1 / 1.4), all: () => ((zoomed = false), fit(true)) };
  chart.parentNode.addEventListener("click", ({ target }) => commands[target.dataset.chart]?.());
  chart.addEventListener("click", (event) => travelled > 5 || pick(event));
  chart.addEventListener("pointerdown", (event) => {
    if (!pointers.size) travelled = 0;
    if (!event.button && !event.defaultPrevented) pointers.set(event.pointerId, event);
  });
  addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const other = [...pointers.values()].find((each) => each !== last);
    const apart = (one, two) => Math.hypot(one.clientX - two.clientX, one.clientY - two.clientY);
    pointers.set(event.pointerId, event);
    travelled += apart(event, last);
    if (other) zoom(apart(event, other) / (apart(last, other) || 1), spotAt(other));
    else if (travelled > 5) pan(last.clientX - event.clientX, last.clientY - event.clientY);
  });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => pointers.delete(event.pointerId));
  chart.addEventListener("wheel", (event) => (event.preventDefault(), zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, spotAt(event))));
  chart.addEventListener("keydown", (event) => {
    const command = commands[{ "+": "in", "=": "in", "-": "out", 0: "all" }[event.key]], box = chart.getBoundingClientRect();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (ARROWS[event.key]) pan(...ARROWS[event.key].map((way) => way * 30));
    else if (event.key === "Enter") pick({ clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 });
    else if (command) command();
    else return;
    event.preventDefault();
  });
  document.addEventListener("redrawing", () => queueMicrotask(() => `${numbers("box")} ${numbers("focus")}` === shown || follow()));
  chart.addEventListener("refocus", () => ((shown = ""), follow()));
  new ResizeObserver(follow).observe(chart);
})();
