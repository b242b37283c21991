// Brings links out of the top bar's More menu, in order, for as long as they fit on its line.
"use strict";
(() => {
  const bar = document.querySelector(".sections");
  const menu = bar.querySelector(".menu");
  const more = bar.querySelector(".more");
  // A narrow phone has no room even for all that begin outside it.
  const links = [...bar.querySelectorAll("a")].slice(3);
  const wraps = (last) => last.offsetTop > bar.firstElementChild.offsetTop + 8;
  let width;

  function fit() {
    // A phone's keyboard changes only the height, and moving a link would take its focus.
    if (width === innerWidth) return;
    width = innerWidth;
    more.hidden = true;
    more.before(...links);
    if (!wraps(links.at(-1))) return;
    more.hidden = false;
    for (const link of links.toReversed()) {
      menu.prepend(link);
      if (!wraps(more)) break;
    }
  }

  fit();
  addEventListener("resize", fit);
})();
