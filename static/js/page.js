// Small behaviours that markup asks for with data attributes.
"use strict";
(() => {
  const root = document.documentElement;
  let { glance, picker, style } = document.currentScript.dataset;

  function switchTheme() {
    const dark = (root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
    root.dataset.theme = dark ? "light" : "dark";
    document.cookie = `theme=${root.dataset.theme}; path=/; max-age=31536000; samesite=lax`;
  }

  // The clipboard API is missing on plain HTTP, which is how friends reach a laptop.
  function copy(button) {
    getSelection().selectAllChildren(document.getElementById(button.dataset.copy));
    if (document.execCommand("copy")) button.textContent = "Copied";
  }

  function showPane(button) {
    button.closest("[data-showing]").dataset.showing = button.dataset.pane;
    for (const tab of button.parentElement.children) tab.setAttribute("aria-pressed", tab === button);
    document.dispatchEvent(new Event("pane-shown"));
  }

  // data-fold opens what follows it. A choice there folds it again, and a panel then gives the focus back.
  function fold(button) {
    const open = document.querySelector("[data-fold][aria-expanded=true]");
    if ("fold" in button.dataset) return button.setAttribute("aria-expanded", !open);
    if (!open?.nextElementSibling.contains(button) || button.hasAttribute("popovertarget")) return;
    open.setAttribute("aria-expanded", false);
    open.focus();
  }

  // data-when="kind=single,together" shows a field only while the field "kind" has one of those values.
  function showFittingFields() {
    for (const element of document.querySelectorAll("form [data-when]")) {
      const [name, wanted] = element.dataset.when.split("=");
      const values = new FormData(element.closest("form")).getAll(name);
      const unfit = !values.some((value) => wanted.split(",").includes(value));
      if (element.matches("option")) element.hidden = element.disabled = unfit;
      else (element.closest(".field") ?? element).hidden = unfit;
    }
    for (const option of document.querySelectorAll("option[data-when]:checked:disabled")) {
      const first = option.parentElement.querySelector("option:enabled");
      if (first) first.selected = true;
    }
  }

  function loadPicker() {
    const isLong = (list) => list.dataset.search || list.querySelectorAll("option, input").length > 8;
    if (!picker || ![...document.querySelectorAll("select, fieldset")].some(isLong)) return;
    const add = (tag, properties) => document.head.append(Object.assign(document.createElement(tag), properties));
    const src = picker;
    picker = add("link", { rel: "stylesheet", href: style, onload: () => add("script", { src }) });
  }

  for (const type of ["pointerover", "focusin"])
    document.addEventListener(type, ({ target }) => {
      if (glance && target.closest?.(":is(.wiki-text, .wiki-list, .line) a"))
        glance = document.head.append(Object.assign(document.createElement("script"), { src: glance }));
    });
  for (const type of ["htmx:load", "focusin"]) document.addEventListener(type, loadPicker);
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    if ("themeSwitch" in button.dataset) switchTheme();
    if ("copy" in button.dataset) copy(button);
    if ("reload" in button.dataset) location.reload();
    if ("pane" in button.dataset) showPane(button);
    if ("close" in button.dataset) button.closest("dialog") ? button.closest("dialog").close() : history.back();
    const menu = button.closest(".menu");
    if (menu?.popover && menu.matches(":popover-open")) menu.hidePopover();
    fold(button);
  });
  document.addEventListener("change", showFittingFields);
  document.addEventListener("htmx:load", showFittingFields);

  // A sheet's header can fill the window, and would hide the tab that was just chosen.
  const chosenTab = document.querySelector('.sheet ~ .tabs > * + [aria-current="page"]');
  if (chosenTab?.getBoundingClientRect().top > innerHeight / 2) chosenTab.scrollIntoView({ block: "center" });

  const ownTab = document.querySelector('.section-tabs a:not([aria-current="false"])');
  if (ownTab) ownTab.parentNode.scrollLeft = ownTab.offsetLeft - (innerWidth - ownTab.offsetWidth) / 2;
})();
