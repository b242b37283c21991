// What every Markdown editor has: words that complete, buttons that mark a selection, pictures and a preview.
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
      Object.assign(this, { body, list, form: body.form, offered: [], picked: 0, make, ask });
      list.setAttribute("role", "listbox");
      list.setAttribute("aria-label", "Suggestions");
      (body.closest(".field") ?? body).after(list);
      body.setAttribute("aria-autocomplete", "list");
      body.setAttribute("aria-controls", list.id);
      body.addEventListener("input", () => this.suggest());
      for (const type of ["blur", "click"]) body.addEventListener(type, () => this.offer([]));
      body.addEventListener("keydown", (event) => this.steer(event));
      for (const button of this.form.querySelectorAll("[data-before]"))
        button.onclick = () => this.wrap(button.dataset);
    }

    get before() {
      return this.body.value.slice(0, this.body.selectionEnd);
    }

    // Through the browser's own editing where it has that, so that Ctrl+Z takes it back.
    write(text, start = this.body.selectionEnd, end = start, caret = start + text.length) {
      const { body } = this;
      body.focus();
      body.setSelectionRange(start, end);
      if (!text || document.activeElement !== body || !document.execCommand("insertText", false, text))
        body.setRangeText(text, start, end);
      body.setSelectionRange(caret, caret);
      body.dispatchEvent(new Event("input", { bubbles: true }));
    }

    // The start and the end of the lines that the selection touches.
    lines() {
      const { value, selectionStart, selectionEnd } = this.body;
      const last =
        selectionEnd > selectionStart && value[selectionEnd - 1] === "\n" ? selectionEnd - 1 : selectionEnd;
      return [value.slice(0, selectionStart).lastIndexOf("\n") + 1, `${value}\n`.indexOf("\n", last)];
    }

    // After the line that the caret is in, or before all else if it is at the start, with an empty line on each side.
    paragraph(text) {
      const { value, selectionEnd } = this.body,
        at = selectionEnd && this.lines()[1];
      const [above, below] = [value.slice(0, at), value.slice(at)];
      const lead = above.trim() ? "\n\n".slice(above.slice(-2).match(/\n*$/)[0].length) : "";
      const tail = below.trim() ? "\n\n".slice(below.match(/^\n{0,2}/)[0].length) : "";
      this.write(lead + text + tail, at, at, at + lead.length + text.length);
    }

    wrap({ before, after }) {
      const { selectionStart: start, selectionEnd: end, value } = this.body;
      this.write(before + value.slice(start, end) + after, start, end, end + before.length);
      this.body.setSelectionRange(start + before.length, end + before.length);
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
      const found = (await (await ask(`${links}?${new URLSearchParams({ q: typed })}`))?.json())?.links ?? [];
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

    // Posts `fields()` to the form's data-preview whenever typing pauses, and gives `show` the latest answer.
    previews(fields, show) {
      let timer,
        turns = 0;
      const preview = async () => {
        const turn = ++turns,
          body = new URLSearchParams({ ...fields(), csrfmiddlewaretoken: this.csrf });
        const html = await (await ask(this.form.dataset.preview, { method: "POST", body }))?.text();
        if (html !== undefined && turn === turns) show(html);
      };
      this.body.addEventListener("input", () => (clearTimeout(timer), (timer = setTimeout(preview, 250))));
      preview();
      return preview;
    }

    get csrf() {
      return this.form.elements.csrfmiddlewaretoken.value;
    }

    // Uploads what is chosen in the form's data-upload field, and gives `put` the Markdown that shows it.
    takesPictures(put) {
      const file = this.form.querySelector("[data-upload]"),
        news = this.form.querySelector("#picture-news");
      file.onchange = async () => {
        if (!file.files.length) return;
        const sent = new FormData();
        sent.append("picture", file.files[0]);
        news.textContent = "Uploading the picture…";
        const headers = { "X-CSRFToken": this.csrf, "HX-Request": "true" };
        const answer = await fetch(file.dataset.upload, { method: "POST", body: sent, headers }).catch(
          () => null,
        );
        const { markdown, errors } = (await answer?.json().catch(() => null)) ?? {};
        const trouble =
          answer?.status === 413 ? "A picture may be up to 20 MB." : "The picture did not arrive. Try again.";
        news.textContent = markdown ? "" : errors ? Object.values(errors).flat().join(" ") : trouble;
        file.value = "";
        if (markdown) put(markdown);
      };
      return file;
    }
  }

  return (body) => editors.get(body) ?? editors.set(body, new Editor(body)).get(body);
})();
