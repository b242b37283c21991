// A second tap never lands on a button that just moved in. Buttons that stayed put are left alone.
"use strict";
(() => {
  const PAUSE = 700;
  const BUTTON = "button, .button";
  const held = new WeakMap();
  let touch = matchMedia("(pointer: coarse)").matches;
  let point, under, value, lastKey;
  let memory = {};
  // A browser may be told to store nothing, and then even asking throws.
  try {
    memory = sessionStorage;
  } catch {}

  function hold(button, span = PAUSE) {
    clearTimeout(held.get(button));
    held.set(button, setTimeout(() => button.removeAttribute("aria-disabled"), span));
    button.setAttribute("aria-disabled", "true");
  }

  // True if another button is now under the pointer. It may be the old element with another value.
  function aim(target) {
    const before = [under, value];
    under = target?.closest?.(BUTTON);
    value = under?.value;
    return under && (under !== before[0] || value !== before[1]);
  }

  function review(span) {
    if (point && aim(document.elementFromPoint(...point))) hold(under, span);
  }

  function places() {
    return [...document.querySelectorAll(BUTTON)].map((button) => [button, button.getBoundingClientRect()]);
  }

  function follow(event) {
    touch = event.pointerType !== "mouse";
    point = [event.clientX, event.clientY];
    aim(event.target);
  }

  addEventListener("pointerdown", follow, true);
  addEventListener("pointermove", follow, true);
  // After a scroll, what is under the pointer is the user's own doing.
  addEventListener("wheel", () => (point = null), { passive: true });
  addEventListener("pointercancel", () => (point = null), true);
  // Other scrolls go unheard, and a swap is not to blame for what they brought there.
  for (const name of ["htmx:beforeSwap", "redrawing"]) {
    document.addEventListener(name, () => point && aim(document.elementFromPoint(...point)));
  }
  new MutationObserver(() => review())
    .observe(document.body, { subtree: true, childList: true, attributeFilter: ["open", "hidden", "value"] });

  // Nothing tells where a finger is about to land, so news holds back every button that it moves.
  document.addEventListener("redrawing", () => {
    if (!touch) return;
    const before = new Map(places());
    queueMicrotask(() => {
      for (const [button, { x, y, width, height }] of places()) {
        const was = before.get(button);
        if (width && !(was && Math.abs(was.x - x) < width / 2 && Math.abs(was.y - y) < height / 2)) hold(button);
      }
    });
  });

  // A preview keeps its height during a press, or it would carry the button off and lose the click.
  addEventListener("pointerdown", ({ target }) => {
    const preview = target.closest(BUTTON) && target.closest("form")?.querySelector(".preview");
    if (!preview) return;
    const { height, paddingBlock } = getComputedStyle(preview);
    Object.assign(preview.style, { height, paddingBlock, overflow: "hidden" });
  }, true);
  const release = () => document.querySelector(".preview[style]")?.removeAttribute("style");
  // A finger's click comes a moment after it lifts.
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => setTimeout(release, 100), true);

  // The keyboard's second tap: the same key again, after the first has moved the focus.
  addEventListener("keydown", (event) => {
    const { key, target, repeat } = event;
    const moved = lastKey && key === lastKey.key && target !== lastKey.target;
    const again = repeat && key === "Enter" && target.matches(BUTTON);
    if (again || (moved && (repeat || Date.now() - lastKey.at < PAUSE))) return event.preventDefault();
    lastKey = (key === "Enter" || key === " ") && { key, target, at: Date.now() };
  }, true);
  addEventListener("input", () => (lastKey = null), true);

  // A button that goes when pressed hands on the focus.
  document.addEventListener("redrawing", () => {
    const pressed = document.activeElement, around = [];
    if (pressed !== lastKey?.target) return;
    for (let each = pressed; (each = each.parentElement)?.closest(".table [data-live]"); ) around.push(each);
    queueMicrotask(() => {
      for (const each of around) document.activeElement === document.body && each.isConnected && each.querySelector(BUTTON)?.focus();
    });
  });

  addEventListener("click", (event) => {
    if (!event.detail) return;
    if (event.target.closest("[aria-disabled]")) {
      event.preventDefault();
      return event.stopImmediatePropagation();
    }
    // Menus open and close with no change to the markup.
    setTimeout(review);
    memory.tap = [Date.now(), event.clientX, event.clientY];
  }, true);

  // The first tap may have been on the page before this one.
  const [tapped, ...place] = (memory.tap ?? "0").split(",").map(Number);
  if (Date.now() - tapped < PAUSE) {
    point = place;
    review(tapped + PAUSE - Date.now());
  }
})();
