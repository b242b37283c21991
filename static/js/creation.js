// Making a character: picking a score swaps it into place, and only the chosen arms ask which weapon.
"use strict";
(() => {
  const form = document.getElementById("step");
  const scores = [...form.querySelectorAll("[data-suggested]")];
  let held = scores.map((select) => select.value);

  function settle({ target }) {
    const place = scores.indexOf(target);
    const other = scores.find((select) => select !== target && select.value === target?.value);
    if (place >= 0 && other && target.value !== held[place]) other.value = held[place];
    held = scores.map((select) => select.value);
    for (const select of form.querySelectorAll("[data-arms]")) {
      select.closest(".field").hidden = select.dataset.arms !== form.elements.arms.value;
    }
  }

  form.querySelector("[data-suggest]")?.addEventListener("click", () => {
    for (const select of scores) select.value = select.dataset.suggested;
    form.dispatchEvent(new Event("input"));
  });
  form.addEventListener("input", settle);
  // A browser may put back what the fields held, after this script has run.
  addEventListener("pageshow", () => settle({}));
  settle({});
})();
