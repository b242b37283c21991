// Completion, pictures and the preview, for the box and for the panel that edits a post.
"use strict";
window.postTools ??= (() => {
  const made = new WeakMap();
  const FRESH = 30000;
  const MOST = 8;
  const folded = (name) => name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

  class Tools {
    constructor(form) {
      const editor = editorOf(form.querySelector("textarea"));
      const links = editor.offers.bind(editor);
      Object.assign(this, { form, editor, asked: 0, previews: 0, shown: form.querySelector(".post-preview") });
      editor.offers = async (before) => (editor.begunLink(before) === undefined ? this.mentions(before) : this.links(before, links));
      editor.body.addEventListener("input", () => (clearTimeout(this.timer), (this.timer = setTimeout(() => this.preview(), 300))));
      document.addEventListener("acted", () => this.preview());
      // A post sent now would go without its picture.
      form.addEventListener("htmx:confirm", (event) => event.target === form && editor.uploads && event.preventDefault());
      editor.suggest();
    }

    // Dice are no page's name, and Enter after them must not pick one.
    links(before, links) {
      return /^(\/|\d*d\d)/i.test(this.editor.begunLink(before)) ? [] : links(before);
    }

    async mentions(before) {
      const typed = before.slice(-82).match(/(?:^|[^\p{L}\p{N}/])[@＠]([^@＠\n]*)$/u)?.[1];
      if (typed === undefined) return [];
      const { mentions = [] } = (await this.refresh()) ?? {};
      const fitting = mentions.filter(({ name }) => folded(name).startsWith(folded(typed)));
      // Once a name is whole, Enter sends the post.
      const unpicked = fitting.some(({ name }) => folded(name) === folded(typed.trim()));
      return fitting.slice(0, MOST).map(({ name, what }) => ({ name, what, typed, text: `${name} `, unpicked }));
    }

    refresh() {
      if (Date.now() - this.asked < FRESH) return this.names;
      this.asked = Date.now();
      return (this.names = this.editor.ask(this.form.dataset.names).then(async (answer) => {
        const names = await answer?.json(), { voice } = this.form.elements;
        for (const { id, name } of (voice && names?.voices) || []) {
          const option = [...voice.options].find(({ value }) => value === String(id));
          option ? (option.text = name) : voice.add(new Option(name, id));
        }
        return names;
      }));
    }

    async preview() {
      const { form, editor, shown } = this, count = ++this.previews;
      const wanted = form.querySelector("[data-previews][aria-pressed=true]") && editor.body.value.trim();
      const body = new URLSearchParams({ text: editor.body.value, csrfmiddlewaretoken: editor.csrf });
      const answer = wanted && (await editor.ask(form.dataset.preview, { method: "POST", body }));
      const html = wanted ? ((await answer?.text()) ?? "The preview did not arrive.") : "";
      if (count !== this.previews) return;
      Object.assign(shown, { innerHTML: html, hidden: !html });
      document.dispatchEvent(new Event("box-grown"));
    }

    upload(files) {
      const { form, editor } = this;
      form.querySelector("[type=file]").value = "";
      const put = (markdown) => markdown && editor.write(`${/[^\n]$/.test(editor.before) ? "\n" : ""}${markdown}\n`);
      return editor.upload(files, put, form.querySelector(".post-news"));
    }
  }

  return (form) => made.get(form) ?? made.set(form, new Tools(form)).get(form);
})();
