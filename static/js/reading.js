// On a page of the wiki: lands on a heading however a link punctuates it, and marks the reader's place in the contents.
"use strict";
(() => {
  const headings = () => [...document.querySelectorAll(".wiki-text [data-words]")];
  const bare = (id) => id.replace(/[-_]/g, "");

  function land() {
    const id = decodeURIComponent(location.hash.slice(1));
    const exact = document.getElementById(id);
    const found = exact ?? headings().find((each) => bare(each.id) === bare(id));
    if (!found) return;
    for (let fold = found.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    if (exact) found.scrollIntoView();
    else location.replace(`#${found.id}`);
  }

  function markPlace() {
    const passed = headings().filter((each) => each.offsetParent && each.getBoundingClientRect().top < innerHeight / 4);
    for (const link of document.querySelectorAll(".contents a"))
      link.setAttribute("aria-current", link.getAttribute("href") === `#${passed.at(-1)?.id}`);
  }

  addEventListener("hashchange", land);
  addEventListener("scroll", markPlace, { passive: true });
  if (performance.getEntriesByType("navigation")[0]?.type === "navigate") land();
  markPlace();
})();
