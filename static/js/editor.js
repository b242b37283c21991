// What every Markdown editor has: words that complete. The editors of pages add page-editor.js.
"use strict";
window.editorOf ??= (() => {
  const editors = new WeakMap();
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };

  async function ask(url, options) {
    const answer = await fetch(url, options).catch(() => null);
    return answer?.ok && !answer.redirected ? answer : null;
  }

  class Editor {
    constructor(body) {
      const list = make("ul", { className: "wiki-suggestions", id: `${body.id}-suggestions`, hidden: true });
      Object.assign(this, { body, list, form: body.form, offered: [], picked: 0, uploads: 0, make, ask });
      list.setAttribute("role", "listbox");
      list.setAttribute("aria-label", "Suggestions");
      (body.closest(".field") ?? body).after(list);
      body.setAttribute("aria-autocomplete", "list");
      body.setAttribute("aria-controls", list.id);
      body.addEventListener("input", () => this.suggest());
      for (const type of ["blur", "click"]) body.addEventListener(type, () => this.offer([]));
      body.addEventListener("keydown", (event) => this.steer(event));
      // The list stays until a press has landed, or its going would move the button from under the finger.
      this.form.addEventListener("mousedown", (event) => list.hidden || (event.target.closest("button, .button, .check, summary") && event.preventDefault()));
      this.form.addEventListener("click", ({ target }) => target.closest(".primary, [name]") && this.offer([]));
    }

    get before() {
      return this.body.value.slice(0, this.body.selectionEnd);
    }

    // Through the browser's own editing where it has that, so that Ctrl+Z takes it back.
    write(text, start = this.body.selectionEnd, end = start, caret = start + text.length) {
      const { body } = this;
      body.focus();
      body.setSelectionRange(start, end);
      if ((!text && start === end) || document.activeElement !== body || !document.execCommand(text ? "insertText" : "delete", false, text))
        body.setRangeText(text, start, end);
      body.setSelectionRange(caret, caret);
      body.dispatchEvent(new Event("input", { bubbles: true }));
    }

    // What stands between an open "[[" and the caret, if anything does.
    begunLink(before) {
      return before.slice(-122).match(/\[\[([^[\]|\n]*)$/)?.[1];
    }

    // An offer's `text` takes the place of what was `typed`, and of any `swallows` that follows the caret.
    async offers(before) {
      const typed = this.begunLink(before);
      if (typed === undefined) return [];
      const { links } = (this.form.querySelector("[data-links]") ?? this.form).dataset;
      const found = (await (await ask(`${links}?${new URLSearchParams({ q: typed, near: this.form.dataset.page ?? "" })}`))?.json())?.links ?? [];
      return found.map(({ name, what, link }) => ({ name, what, typed, text: `${link}]]`, swallows: "]]" }));
    }

    async suggest() {
      const { before } = this,
        found = await this.offers(before);
      if (before === this.before && document.activeElement === this.body) this.offer(found);
    }

    offer(offered, picked = offered[0]?.unpicked ? -1 : 0) {
      const { list, body } = this;
      Object.assign(this, { offered, picked, offeredFor: this.before });
      list.hidden = !offered.length;
      list.replaceChildren(
        ...offered.map((each, at) => {
          const option = make("li", { id: `${list.id}-${at}` }, each.name, make("small", {}, each.what));
          option.setAttribute("role", "option");
          option.setAttribute("aria-selected", at === picked);
          option.onmousedown = (event) => (event.preventDefault(), this.complete(each));
          return option;
        }),
      );
      if (offered.length) this.place?.();
      if (!offered[picked]) return body.removeAttribute("aria-activedescendant");
      body.setAttribute("aria-activedescendant", `${list.id}-${picked}`);
      list.scrollTop = list.children[picked].offsetTop - list.clientHeight / 2;
    }

    // The list may be a letter or two behind a quick typist.
    complete({ typed, text, swallows = "", closes = "" }) {
      const { offeredFor, before, body } = this,
        start = offeredFor.length - typed.length,
        end = before.length;
      this.offer([]);
      if (
        !before.startsWith(offeredFor.slice(0, start)) ||
        end < start ||
        /[\]}\n]/.test(before.slice(start))
      )
        return;
      this.write(
        text + closes,
        start,
        body.value.startsWith(swallows, end) ? end + swallows.length : end,
        start + text.length,
      );
    }

    steer(event) {
      const { offered, picked } = this;
      if (!offered.length || event.isComposing) return;
      if (/^(ArrowLeft|ArrowRight|Home|End|Page)/.test(event.key)) return this.offer([]);
      const step = { ArrowDown: 1, ArrowUp: offered.length - 1 }[event.key];
      if (step !== undefined) this.offer(offered, picked < 0 ? 0 : (picked + step) % offered.length);
      else if (picked < 0 && event.key !== "Escape") return;
      else if (event.key === "Enter" || (event.key === "Tab" && !event.shiftKey))
        this.complete(offered[picked]);
      else if (event.key === "Escape") (this.offer([]), event.stopPropagation());
      else return;
      event.preventDefault();
    }

    // Gives `put` the Markdown for each picture, or nothing if it was refused. `news` shows how it goes.
    async upload(files, put, news) {
      const troubles = [];
      this.uploads++;
      for (const [at, file] of files.entries()) {
        const bar = make("progress", { ariaHidden: true });
        news.replaceChildren(files[1] ? `Uploading picture ${at + 1} of ${files.length}…` : "Uploading the picture…", bar);
        const { status, response } = file.size > 20 * 2 ** 20 ? { status: 413 } : await this.send(file, bar);
        const why = status === 413 ? "A picture may be up to 20 MB." : "The picture did not arrive. Try again.";
        if (!response?.markdown) troubles.push(...(files[1] ? [`${file.name}:`] : []), ...Object.values(response?.errors ?? [why]).flat());
        put(response?.markdown ?? "", at);
      }
      this.uploads--;
      news.textContent = troubles.join(" ");
    }

    send(file, bar) {
      const request = Object.assign(new XMLHttpRequest(), { responseType: "json" }), sent = new FormData();
      sent.append("picture", file);
      request.open("POST", this.form.querySelector("[data-upload]").dataset.upload);
      request.setRequestHeader("X-CSRFToken", this.csrf);
      request.setRequestHeader("HX-Request", "true");
      request.upload.onprogress = ({ loaded, total }) => total && (bar.value = loaded / total);
      request.send(sent);
      return new Promise((done) => (request.onloadend = () => done(request)));
    }

    get csrf() {
      return this.form.elements.csrfmiddlewaretoken.value;
    }
  }

  return Object.assign((body) => editors.get(body) ?? editors.set(body, new Editor(body)).get(body), { Editor });
})();
