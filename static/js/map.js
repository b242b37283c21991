// Pans and zooms a map. The view lives on the sheet, outside the live regions, so updates keep it.
"use strict";
(() => {
  const frame = document.getElementById("map-frame");
  if (!frame) return;
  const sheet = frame.querySelector(".map-sheet");
  const picture = sheet.querySelector("img");
  const hint = document.getElementById("map-placing");
  const MOST_ZOOM = 12;
  const STEP = 1.4;
  const SLOP = 5;
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  // x and y are the point of the picture, from 0 to 1, that lies in the middle of the frame.
  const view = { x: 0.5, y: 0.5, zoom: 1 };
  const pointers = new Map();
  let travelled = 0;
  let placing = null;

  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

  function size() {
    const shape = picture.naturalWidth / picture.naturalHeight || 4 / 3;
    const width = Math.min(frame.clientWidth, frame.clientHeight * shape) * view.zoom;
    return { width, height: width / shape };
  }

  function draw() {
    const { width, height } = size();
    view.x = clamp(view.x, 0, 1);
    view.y = clamp(view.y, 0, 1);
    Object.assign(sheet.style, {
      width: `${width}px`,
      height: `${height}px`,
      left: `${frame.clientWidth / 2 - view.x * width}px`,
      top: `${frame.clientHeight / 2 - view.y * height}px`,
    });
    frame.classList.toggle("far", width < 560);
  }

  function pan(right, down) {
    const { width, height } = size();
    view.x += right / width;
    view.y += down / height;
    draw();
  }

  function spotAt({ clientX, clientY }) {
    const box = sheet.getBoundingClientRect();
    return { x: (clientX - box.left) / box.width, y: (clientY - box.top) / box.height };
  }

  // The spot under the pointer stays under it.
  function zoom(factor, pointer) {
    const fixed = pointer ? spotAt(pointer) : { ...view };
    const next = clamp(view.zoom * factor, 1, MOST_ZOOM);
    for (const axis of "xy") view[axis] = fixed[axis] + ((view[axis] - fixed[axis]) * view.zoom) / next;
    view.zoom = next;
    draw();
  }

  function look(at) {
    Object.assign(view, at);
    draw();
  }

  function setPlacing(button) {
    placing = button && { ...button.dataset };
    frame.classList.toggle("placing", Boolean(placing));
    hint.hidden = !placing;
    if (placing) hint.querySelector("strong").textContent = placing.what;
  }

  function place(spot) {
    const [x, y] = [spot.x, spot.y].map((share) => (100 * clamp(share, 0, 1)).toFixed(2));
    const { place: url, verb = "POST" } = placing;
    setPlacing(null);
    htmx.ajax(verb, url, { source: hint, target: "#panel", values: { x, y } });
  }

  const commands = {
    in: () => zoom(STEP),
    out: () => zoom(1 / STEP),
    fit: () => look({ x: 0.5, y: 0.5, zoom: 1 }),
    cancel: () => setPlacing(null),
  };
  const KEYS = { "+": "in", "=": "in", "-": "out", 0: "fit", Escape: "cancel" };

  frame.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    if (!pointers.size) travelled = 0;
    pointers.set(event.pointerId, event);
  });
  addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const other = [...pointers.values()].find((each) => each !== last);
    const apart = (one, two) => Math.hypot(one.clientX - two.clientX, one.clientY - two.clientY);
    pointers.set(event.pointerId, event);
    travelled += apart(event, last);
    if (other) zoom(apart(event, other) / (apart(last, other) || 1), other);
    else if (travelled > SLOP) pan(last.clientX - event.clientX, last.clientY - event.clientY);
  });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => pointers.delete(event.pointerId));
  frame.addEventListener("dragstart", (event) => event.preventDefault());
  frame.addEventListener("click", (event) => {
    const dragged = event.detail > 0 && travelled > SLOP;
    if (dragged || placing) event.preventDefault();
    if (placing && !dragged) place(spotAt(event));
  });
  frame.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(Math.exp(-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -120, 120) / 400), event);
  }, { passive: false });
  frame.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (ARROWS[event.key]) pan(...ARROWS[event.key].map((way) => way * (event.shiftKey ? 5 : 40)));
    else if (KEYS[event.key]) commands[KEYS[event.key]]();
    else if (event.key === "Enter" && placing) place(view);
    else return;
    event.preventDefault();
  });
  frame.addEventListener("focusin", ({ target }) => {
    const pin = target.matches(":focus-visible") && target.closest(".map-pin");
    if (pin) look({ x: parseFloat(pin.getAttribute("x")) / 100, y: parseFloat(pin.getAttribute("y")) / 100 });
  });

  document.addEventListener("click", ({ target, detail }) => {
    commands[target.closest("[data-map]")?.dataset.map]?.();
    const button = target.closest("[data-place], [data-find]");
    if (!button) return;
    const { x, y, place: url } = button.dataset;
    // A move by keyboard starts from where the pin is. Under a pointer the map holds still.
    if (x && !(url && detail)) look({ x: x / 100, y: y / 100, zoom: url ? view.zoom : Math.max(view.zoom, 2.5) });
    setPlacing(url ? button : null);
    frame.focus();
    frame.scrollIntoView({ block: "nearest" });
  });

  picture.addEventListener("load", draw);
  new ResizeObserver(draw).observe(frame);
})();
