// Turns the narrator's page: what must be answered comes into view, as far as the top of the new text allows.
"use strict";
(() => {
  const GAP = 8;
  // The first of these that is on the page.
  const ANSWERS = ["#roll-all", "#pending section", ".duel-all", ".duel-hand", ".the-end", "#choices > ul"];
  const page = document.getElementById("page");
  // The lobby has the same address, and its Begin is far down the page. It says this too, before any scroll is restored.
  history.scrollRestoration = "manual";
  if (!page) return;
  const state = () => ({ ...page.dataset, beats: new Set([...page.children].map((beat) => beat.id)) });
  let seen = state();

  scrollTo(0, 0);

  // The other regions are swapped after this one.
  new MutationObserver(() => requestAnimationFrame(turn)).observe(page, { attributes: true, childList: true });

  function turn() {
    const was = seen;
    seen = state();
    const turned = seen.page !== was.page;
    const fresh = [...page.children].filter((beat) => !was.beats.has(beat.id));
    const fightsOn = was.stage === "fight" && seen.stage === "fight" && !turned;
    if (fightsOn || !(turned || fresh.length) || document.activeElement.matches("input, textarea, select")) return;
    const answer = ANSWERS.map((each) => document.querySelector(each)).find(Boolean);
    const text = turned ? page : fresh.find((beat) => beat.matches(".wiki-text"));
    show(text, fresh[0] ?? page, answer ?? page);
    if (document.activeElement !== document.body) return;
    (turned ? page : answer?.querySelector("button, a") ?? answer)?.focus({ preventScroll: true });
  }

  function show(text, first, answer) {
    const strip = document.getElementById("vitals");
    const cover = GAP + (getComputedStyle(strip).position === "sticky" ? strip.offsetHeight : 0);
    const above = (element) => element.getBoundingClientRect().top - cover;
    const wanted = Math.max(answer.getBoundingClientRect().bottom + GAP - innerHeight, Math.min(above(first), 0));
    scrollBy(0, Math.min(wanted, above(text ?? answer)));
  }
})();
