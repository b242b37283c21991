// One box that ticks a whole band. Every panel with a band loads this again.
"use strict";
(() => {
  const boxesOf = (band) => [...band.querySelectorAll("input[name]")];

  function count() {
    for (const band of document.querySelectorAll(".ticks")) {
      const all = band.querySelector("[data-all]"), boxes = boxesOf(band);
      const ticked = boxes.filter((box) => box.checked).length;
      all.checked = ticked === boxes.length;
      all.indeterminate = ticked > 0 && !all.checked;
      band.querySelector("output").value = all.indeterminate ? `(${ticked} ticked)` : "";
    }
  }

  count();
  if (document.documentElement.dataset.ticks) return;
  document.documentElement.dataset.ticks = "on";
  // On the way down, so that a preview reads the boxes as they now are.
  document.addEventListener("input", ({ target }) => {
    if (target.matches("[data-all]")) for (const box of boxesOf(target.closest(".ticks"))) box.checked = target.checked;
    if (target.matches(".sieve-box")) for (const each of target.closest("fieldset").querySelectorAll("details")) each.open = target.value;
    count();
  }, true);
  for (const name of ["htmx:load", "DOMContentLoaded"]) document.addEventListener(name, count);
})();
