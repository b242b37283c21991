// Turns the narrator's page: a new passage is read from its top, and anything else is brought into view.
"use strict";
(() => {
  const page = document.getElementById("page");
  let { page: shown } = page.dataset;
  let last = page.lastElementChild?.id;

  new MutationObserver(() => {
    const typing = document.activeElement.matches("input, textarea, select");
    const lost = document.activeElement === document.body;
    if (page.dataset.page !== shown && !typing) {
      if (page.getBoundingClientRect().top < 0) page.scrollIntoView();
      if (lost) page.focus({ preventScroll: true });
    } else if (page.lastElementChild?.id !== last && !typing && page.dataset.stage !== "fight") {
      page.lastElementChild.scrollIntoView({ block: "nearest" });
      if (lost) document.querySelector("#pending button, #choices :is(button, a)")?.focus({ preventScroll: true });
    }
    [shown, last] = [page.dataset.page, page.lastElementChild?.id];
  }).observe(page, { attributes: true, childList: true });
})();
