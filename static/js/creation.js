// Making a character: picking a score swaps it into place, only the chosen arms ask which weapon,
// and the price list writes the shopping list.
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
  form.addEventListener("click", ({ target: { dataset } }) => {
    if (!dataset.buy) return;
    const { bought } = form.elements;
    const lines = bought.value.split("\n").filter((line) => line.trim());
    const place = lines.findIndex((line) => line === `${parseInt(line)} x ${dataset.buy}`);
    const had = place < 0 ? 0 : parseInt(lines[place]);
    lines[place < 0 ? lines.length : place] = `${had + Number(dataset.count)} x ${dataset.buy}`;
    bought.value = lines.join("\n");
    form.dispatchEvent(new Event("input"));
  });
  form.addEventListener("input", settle);
  // A browser may put back what the fields held, after this script has run.
  addEventListener("pageshow", () => settle({}));
  settle({});
})();
