// The GM's screen: when it is open, what is being read on it, and its scratch pad.
"use strict";
(() => {
  const [screen, reading, pad, toggle] = ["screen", "reading", "pad", "screen-switch"].map((id) => document.getElementById(id));
  const whereTheyAre = () => document.querySelector("#room-key > *")?.id;
  let at;

  function open(wanted) {
    screen.parentNode.classList.toggle("with-screen", wanted);
    toggle.ariaPressed = wanted;
    document.dispatchEvent(new Event("pane-shown"));
  }

  // It opens when an adventure comes to the table, and turns to each new place.
  function follow() {
    if (at === whereTheyAre()) return;
    if (!at) open(true);
    at = whereTheyAre();
    reading.replaceChildren();
    screen.scrollTop = 0;
  }

  open(Boolean(screen.querySelector("#pinned details")));
  follow();
  toggle.onclick = () => open(toggle.ariaPressed !== "true");
  document.addEventListener("redrawing", () => queueMicrotask(follow));
  reading.addEventListener("click", ({ target }) => target.closest("[data-stop-reading]") && reading.replaceChildren());
  reading.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target !== reading) return;
    open(true);
    if (!screen.offsetParent) document.querySelector("[data-pane=screen]").click();
    reading.scrollIntoView({ block: "nearest" });
  });
  // Whom the next cue is for holds for any cue on the page, once.
  document.addEventListener("htmx:configRequest", ({ target, detail }) => {
    const only = target.closest(".cue") && detail.verb === "post" && screen.querySelector("[name=only]");
    if (!only?.value) return;
    detail.parameters.only = only.value;
    document.addEventListener("acted", () => (only.value = ""), { once: true });
  });
  pad.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.xhr.status !== 200) return;
    pad.elements.was.value = detail.requestConfig.formData.get("text");
    // What was typed while it was being saved has not been sent.
    htmx.trigger(pad, pad.elements.was.value === pad.elements.text.value ? "saved" : "retry");
  });
})();
