// Long lists search as you type. A <select> stays in its form as it is, and only the list that it opens is ours.
// With data-search, the server is asked for the choices. page.js loads this when a page first has such a list.
"use strict";
(() => {
  const [FEW, FEW_TICKS, FEW_FOR_A_THUMB, MOST] = [8, 12, 20, 200];
  const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ", "’": "'" };
  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[ßæœøłđıς’]/g, (it) => PLAIN[it]);
  const wordsOf = (text) => fold(text).split(/[\s_]+/).filter(Boolean);
  const holds = (text, words) => words.every((word) => fold(text).includes(word));
  const searches = (select) =>
    select.matches?.("select:not([multiple], :disabled)") && (select.dataset.search || select.length > FEW);

  function make(tag, attributes, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }

  function own(select, typed) {
    const words = wordsOf(typed), starts = ({ name }) => fold(name).startsWith(words.join(" "));
    const found = [...select.options]
      .filter((option) => !option.disabled && !option.hidden)
      .map((option) => ({ value: option.value, name: option.text, group: option.closest("optgroup")?.label }))
      .filter(({ name, group = "" }) => holds([name, group].join(" "), words));
    if (!words.length) return { choices: found };
    const rank = (choice) => starts(choice) + holds(choice.name, words);
    const choices = found.sort((one, other) => rank(other) - rank(one)).slice(0, MOST);
    return { choices: choices.map(({ group, ...choice }) => ({ ...choice, path: group })), more: found.length > MOST };
  }

  async function asked(select, typed) {
    const answer = await fetch(`${select.dataset.search}&${new URLSearchParams({ q: typed })}`).catch(() => null);
    const found = answer?.ok && !answer.redirected && (await answer.json().catch(() => null));
    if (!found) return { choices: [], trouble: "The server did not answer. Type again in a moment." };
    const isMissing = ({ value }) => !found.choices.some((choice) => choice.value === value);
    const kept = typed.trim() ? [] : [...select.options].filter((it) => (!it.value || it.selected) && isMissing(it));
    return { ...found, choices: [...kept.map(({ value, text }) => ({ value, name: text })), ...found.choices] };
  }

  class Picker {
    constructor(select, typed) {
      const label = select.getAttribute("aria-label") ?? select.labels[0]?.firstChild.textContent.trim() ?? "Choices";
      const input = make("input", { role: "combobox", "aria-expanded": true, "aria-controls": "picker-list",
        "aria-autocomplete": "list", "aria-label": `Search: ${label}`, placeholder: "Type to search",
        autocomplete: "off", autocapitalize: "off", spellcheck: false, enterkeyhint: "done", dir: "auto" });
      const list = make("ul", { role: "listbox", id: "picker-list", "aria-label": label });
      const close = make("button", { type: "button", class: "button quiet", "aria-label": "Close the list" }, "✕");
      const news = make("p", { role: "status" });
      const dialog = make("dialog", { class: "picker", "aria-label": label }, make("div", {}, input, close), list, news);
      Object.assign(this, { select, input, list, news, dialog, choices: [], turns: 0 });
      input.value = typed;
      input.oninput = () => this.search();
      input.onkeydown = (event) => this.steer(event);
      dialog.onclick = ({ target }) => [dialog, close].includes(target) && this.close();
      dialog.oncancel = (event) => (event.preventDefault(), this.close());
      list.onmousedown = (event) => event.preventDefault();
      // Escape would close a panel too, and the rest mean nothing to the page.
      for (const type of ["keydown", "input", "change"]) dialog.addEventListener(type, (event) => event.stopPropagation());
      document.body.append(dialog);
      this.place();
      dialog.showModal();
      // A screen keyboard would cover half of a list that is quicker to tap.
      if (!typed && !select.dataset.search && select.length <= FEW_FOR_A_THUMB && matchMedia("(pointer: coarse)").matches) close.focus();
      this.search();
    }

    // On a phone the stylesheet hangs it from the top, clear of the keyboard.
    place() {
      if (matchMedia("(max-width: 30rem)").matches) return;
      const box = this.select.getBoundingClientRect(), width = Math.min(Math.max(box.width, 300), innerWidth - 16);
      const top = Math.max(8, Math.min(box.top, innerHeight - 320));
      const sizes = { top, width, left: Math.max(8, Math.min(box.left, innerWidth - width - 8)), maxHeight: Math.min(420, innerHeight - top - 8) };
      for (const [name, size] of Object.entries(sizes)) this.dialog.style[name] = `${size}px`;
    }

    search() {
      const { select, input } = this, turn = ++this.turns, typed = input.value;
      if (!select.dataset.search) return this.show(own(select, typed));
      this.waiting = new Promise((go) => setTimeout(go, turn > 1 ? 120 : 0)).then(async () => {
        const found = turn === this.turns && (await asked(select, typed));
        if (turn === this.turns) this.show(found);
      });
    }

    show({ choices, more, trouble }) {
      const { list, news, select, input } = this, current = choices.findIndex(({ value }) => value === select.value);
      this.choices = choices;
      this.rows = choices.map((choice, at) => {
        const row = make("li", { role: "option", id: `picker-${at}`, class: at === current ? "chosen" : "" }, make("bdi", {}, choice.name));
        if (choice.path) row.append(make("small", {}, make("bdi", {}, choice.path)));
        row.onclick = () => this.choose(choice);
        return row;
      });
      const heading = ({ group }, at) => (group && group !== choices[at - 1]?.group ? [make("li", { role: "presentation" }, group)] : []);
      list.replaceChildren(...choices.flatMap((choice, at) => [...heading(choice, at), this.rows[at]]));
      list.hidden = !choices.length;
      input.setAttribute("aria-expanded", !list.hidden);
      const remark = trouble ?? (more ? "There are more. Keep typing." : choices.length ? "" : "Nothing has that in its name.");
      news.className = remark ? "help" : "unseen";
      news.textContent = remark || `${choices.length} to choose from.`;
      this.mark(input.value.trim() ? 0 : Math.max(current, 0));
    }

    mark(at) {
      const row = this.rows[(this.at = at)];
      this.list.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
      if (!row) return this.input.removeAttribute("aria-activedescendant");
      row.setAttribute("aria-selected", true);
      row.scrollIntoView({ block: "nearest" });
      this.input.setAttribute("aria-activedescendant", row.id);
    }

    async steer(event) {
      const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 }[event.key];
      if (event.isComposing || !(step || ["Enter", "Escape", "Tab"].includes(event.key))) return;
      // Tab goes on from the select, with what was typed for.
      if (event.key === "Tab") return this.input.value.trim() && this.choices[this.at] ? this.choose(this.choices[this.at]) : this.close();
      event.preventDefault();
      if (event.key === "Escape") return this.close();
      // The list may be a letter or two behind a quick typist.
      await this.waiting;
      if (!this.choices.length || !this.dialog.open) return;
      if (step) this.mark(Math.max(0, Math.min(this.at + step, this.choices.length - 1)));
      else this.choose(this.choices[this.at]);
    }

    choose({ value, name }) {
      const { select } = this;
      this.close();
      if (value === select.value) return;
      if (![...select.options].some((option) => option.value === value)) select.add(new Option(name, value), 1);
      select.value = value;
      for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
    }

    close() {
      this.dialog.close();
      this.dialog.remove();
      this.select.focus();
    }
  }

  function open(event, typed = "") {
    event.preventDefault();
    event.target.focus();
    new Picker(event.target, typed);
  }

  // What is ticked stays in sight, so that nothing is sent unseen.
  function sieve(group) {
    const input = make("input", { class: "sieve-box", placeholder: "Type to filter", "aria-label": "Narrow these down", autocomplete: "off" });
    const news = make("p", { class: "help", role: "status" });
    input.oninput = input.onchange = (event) => {
      event.stopPropagation();
      const words = wordsOf(input.value), labels = [...group.querySelectorAll("label")];
      const fitting = new Set(labels.filter((label) => holds(label.textContent, words)));
      for (const label of labels) {
        const row = label.parentNode.matches("div, li") && label.parentNode.children.length === 1 ? label.parentNode : label;
        row.classList.toggle("sieved", !fitting.has(label) && !label.control?.checked);
      }
      news.textContent = fitting.size ? "" : "Nothing has that in its name.";
    };
    input.onkeydown = (event) => event.key === "Enter" && event.preventDefault();
    const legend = group.querySelector(":scope > legend");
    legend ? legend.after(input, news) : group.prepend(input, news);
  }

  function sieveAll() {
    for (const group of document.querySelectorAll("fieldset:not(:has(.sieve-box, fieldset), [data-live] *)")) {
      if (group.querySelectorAll("[type=checkbox], [type=radio]").length > FEW_TICKS) sieve(group);
    }
  }

  let before;
  document.addEventListener("mousedown", (event) => !event.button && searches(event.target) && open(event));
  document.addEventListener("keydown", (event) => {
    const { key, altKey, ctrlKey, metaKey, target } = event, isArrow = /^Arrow(Up|Down)/.test(key);
    if (!searches(target) || ctrlKey || metaKey) return;
    if ([" ", "Enter", "F4"].includes(key) || (isArrow && (altKey || target.dataset.search))) open(event);
    else if (key.length === 1 && !altKey) (event.stopPropagation(), open(event, key));
  }, true);
  // Some screen readers open the browser's own list, whose last choice leads here.
  for (const type of ["focusin", "change"]) document.addEventListener(type, ({ target }) => (before = target.value));
  document.addEventListener("input", (event) => {
    if (!event.target.dataset?.search || event.target.value !== "more") return;
    event.target.value = before;
    open(event);
  }, true);
  document.addEventListener("htmx:load", sieveAll);
  sieveAll();
})();
