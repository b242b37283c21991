// A preview of the page or character that a link leads to, on hover and on keyboard focus.
// It stays while the pointer is on it or on its link, and Escape puts it away.
"use strict";
(() => {
  const LEADS = /^\/campaigns\/\d+\/(world\/wiki|characters)\/\d+\/$/;
  const card = Object.assign(document.createElement("div"), { id: "glance" });
  card.setAttribute("role", "tooltip");
  let wanted, shown, timer;

  function linkAt(target) {
    const link = target.closest?.(":is(.wiki-text, .wiki-list, .line) a[href]");
    const fits = link?.origin === location.origin && LEADS.test(link.pathname) && !link.closest(".embed-title");
    return fits && link.pathname !== location.pathname ? link : null;
  }

  function hide() {
    shown?.removeAttribute("aria-describedby");
    card.remove();
    shown = null;
  }

  // Below the link or else above it, and never over it.
  function place() {
    if (!shown) return;
    const box = shown.getBoundingClientRect();
    if (!shown.isConnected || box.bottom < 0 || box.top > innerHeight) return hide();
    const below = innerHeight - box.bottom - 12,
      above = box.top - 12;
    card.style.setProperty("max-height", `${Math.max(above, below)}px`);
    const { offsetWidth, offsetHeight } = card;
    card.style.left = `${Math.max(8, Math.min(box.left, document.documentElement.clientWidth - offsetWidth - 8))}px`;
    card.style.top = `${offsetHeight <= below ? box.bottom + 4 : box.top - offsetHeight - 4}px`;
  }

  // It is asked for each time, since what its reader may know can change.
  async function show(link) {
    const part = new URLSearchParams({ part: decodeURIComponent(link.hash.slice(1)) });
    const answer = await fetch(`${link.pathname}glance/?${part}`).catch(() => null);
    const html = answer?.ok && !answer.redirected && (await answer.text());
    if (!html || link !== wanted) return;
    hide();
    card.innerHTML = html;
    card.querySelector("img")?.addEventListener("error", ({ target }) => (target.remove(), place()));
    (link.closest("dialog") ?? document.body).append(card);
    shown = link;
    link.setAttribute("aria-describedby", card.id);
    place();
  }

  function want(link) {
    if (link === wanted) return;
    wanted = link;
    clearTimeout(timer);
    if (link !== shown) timer = setTimeout(link ? show : hide, 300, link);
  }

  const focused = () => (document.activeElement.matches(":focus-visible") ? linkAt(document.activeElement) : null);

  document.addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType !== "touch") want(card.contains(target) ? shown : (linkAt(target) ?? focused()));
  });
  document.documentElement.addEventListener("pointerleave", () => want(focused()));
  for (const type of ["focusin", "focusout"]) document.addEventListener(type, () => want(focused()));
  document.addEventListener("scroll", place, true);
  addEventListener("pagehide", hide);
  addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Escape") return;
      clearTimeout(timer);
      if (!shown) return;
      hide();
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );

  const { glanceStyle } = document.querySelector("[data-glance]").dataset;
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: glanceStyle }));
  // This arrives only once a link has been pointed at or focused.
  const pointed = matchMedia("(hover: hover)").matches && document.querySelector("a:hover");
  want((pointed && linkAt(pointed)) || focused());
})();
