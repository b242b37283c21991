// A round's story is told above the fight, and would push its buttons out from under the thumb.
"use strict";
(() => {
  const region = document.getElementById("solo-fight");
  const roundOf = () => region.querySelector(".duel")?.dataset.round;
  let round = roundOf();
  let pressed = false;

  region.addEventListener("click", (event) => { if (event.target.closest("button")) pressed = true; });
  new MutationObserver(() => {
    if (roundOf() === round) return;
    round = roundOf();
    if (round && pressed) requestAnimationFrame(show);
    pressed = false;
  }).observe(region, { attributes: true, childList: true, subtree: true });

  function show() {
    region.scrollIntoView({ block: region.offsetHeight > innerHeight * 0.85 ? "start" : "end" });
    if (document.activeElement === document.body) region.querySelector(".duel-hand > button")?.focus({ preventScroll: true });
  }
})();
