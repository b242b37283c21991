// What the editors of pages have, and the box for posts has not: whole lines, pastes and a preview.
"use strict";
Object.assign(editorOf.Editor.prototype, {
  // The start and the end of the lines that the selection touches.
  lines() {
    const { value, selectionStart, selectionEnd } = this.body;
    const last =
      selectionEnd > selectionStart && value[selectionEnd - 1] === "\n" ? selectionEnd - 1 : selectionEnd;
    return [value.slice(0, selectionStart).lastIndexOf("\n") + 1, `${value}\n`.indexOf("\n", last)];
  },

  // Puts the list of offers by the caret, which is found in an unseen copy of the text.
  place() {
    const { body, list, make } = this, box = body.closest(".writing-box");
    if (!box) return;
    const caret = make("span", {}, "\u200b"), copy = make("div", { className: "text-copy" }, this.before, caret), looks = getComputedStyle(body);
    for (const name of ["fontFamily", "fontSize", "lineHeight", "padding", "tabSize", "direction"]) copy.style[name] = looks[name];
    copy.style.width = `${body.clientWidth}px`;
    box.append(copy);
    if (list.parentNode !== box) box.append(list);
    const [top, left, line] = [body.offsetTop + caret.offsetTop - body.scrollTop, caret.offsetLeft, caret.offsetHeight + 6];
    copy.remove();
    const above = box.getBoundingClientRect().top + top - visualViewport.offsetTop, below = visualViewport.height - above - line - 64;
    list.style.left = `${Math.max(0, Math.min(left - 16, box.clientWidth - list.offsetWidth))}px`;
    list.style.top = `${below < list.offsetHeight && above > below ? top - list.offsetHeight - 4 : top + line}px`;
  },

  // After the line or the table that the caret is in, or before all else if it is at the start, with an empty line on each side.
  paragraph(text) {
    const { value, selectionEnd } = this.body, [start, end] = this.lines();
    const at = selectionEnd && (value[start] === "|" ? end + value.slice(end).match(/^(\n\|.*)*/)[0].length : end);
    const [above, below] = [value.slice(0, at), value.slice(at)];
    const lead = above.trim() ? "\n\n".slice(above.slice(-2).match(/\n*$/)[0].length) : "";
    const tail = below.trim() ? "\n\n".slice(below.match(/^\n{0,2}/)[0].length) : "";
    this.write(lead + text + tail, at, at, at + lead.length + text.length);
  },

  // Posts `fields()` to `url` whenever typing pauses, and gives `show` the latest answer.
  previews(fields, show, url = this.form.dataset.preview) {
    let timer,
      turns = 0;
    const preview = async () => {
      const turn = ++turns,
        body = new URLSearchParams({ ...fields(), csrfmiddlewaretoken: this.csrf });
      const html = await (await this.ask(url, { method: "POST", body }))?.text();
      if (html !== undefined && turn === turns) show(html);
    };
    this.body.addEventListener("input", () => (clearTimeout(timer), (timer = setTimeout(preview, 250))));
    preview();
    return preview;
  },

  // An editor may put a picture somewhere else.
  putPicture(markdown) {
    this.paragraph(markdown);
  },

  addPictures(files) {
    return this.upload(files, (markdown) => markdown && this.putPicture(markdown), this.news);
  },

  // Takes pictures and formatted text, pasted or dropped.
  takesPastes({ keepsSecrets, inPlace }) {
    const { body, form } = this, field = form.querySelector("[data-upload]");
    const options = { keepsSecrets, inPlace, ownPictures: new URL("..", new URL(field.dataset.upload, location)).href };
    let isPlain;
    this.news = form.querySelector(".editor-news");
    field.onchange = () => (this.addPictures([...field.files]), (field.value = ""));
    body.addEventListener("keydown", ({ shiftKey, code }) => (isPlain = shiftKey && code === "KeyV"));
    body.addEventListener("keyup", () => (isPlain = false));
    body.addEventListener("paste", (event) => isPlain || (this.receive(event.clipboardData, options) && event.preventDefault()));
    body.addEventListener("drop", (event) => this.receive(event.dataTransfer, options) && event.preventDefault());
    // A picture that just misses the text must not take the browser to itself.
    for (const type of ["dragover", "dragleave", "drop"]) {
      form.addEventListener(type, (event) => {
        if (!event.dataTransfer.types.includes("Files")) return;
        body.classList.toggle("dropping", type === "dragover");
        if (type === "drop" && !event.defaultPrevented) this.addPictures([...event.dataTransfer.files]);
        event.preventDefault();
      });
    }
    form.addEventListener("htmx:confirm", (event) => {
      if (!this.uploads || event.detail.triggeringEvent?.type !== "submit") return;
      event.preventDefault();
      this.news.firstChild?.replaceWith("A picture is still on its way. Save when it is in.");
    });
  },

  // False leaves it to the browser, which puts in the plain text.
  receive(given, options) {
    const read = fromClipboard(given, options), { value, selectionStart: start, selectionEnd: end } = this.body;
    // A word processor offers a picture of the words beside the words themselves.
    if (given.files.length && !read?.hasWords) return this.addPictures([...given.files]), true;
    const [words, plain] = [value.slice(start, end), given.getData("text/plain").trim()];
    if (/^https?:\/\/[^()\s]+$/.test(plain) && /^[^\n[\]/]+$/.test(words) && !read?.secrets) return this.write(`[${words}](${plain})`, start, end), true;
    if (typeof read?.markdown !== "string") return false;
    const isBlock = /\n|^(#+|>|-|\d+\.) /.test(read.markdown), [above, below] = [value.slice(0, start), value.slice(end)];
    const space = (beside, ends) => (isBlock && beside.trim() ? "\n\n".slice(ends.length) : "");
    const gap = read.markdown.endsWith(":::") && /^\p{L}/u.test(below) ? " " : "";
    this.write(space(above, above.slice(-2).match(/\n*$/)[0]) + read.markdown + (space(below, below.match(/^\n*/)[0]) || gap), start, end);
    this.finishPaste(read);
    return true;
  },

  async finishPaste({ pictures, secrets, marks, lostPictures, keepsSecrets }) {
    const wanted = pictures.filter(({ standIn }) => this.body.value.includes(standIn));
    const files = wanted.map(({ type, base64 }) => new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], "Picture", { type }));
    await this.upload(files, (markdown, at) => this.exchange(wanted[at].standIn, markdown), this.news);
    if (secrets) this.news.append(keepsSecrets ? " What was hidden there is secret here." : " What was hidden there was left out.");
    if (marks && keepsSecrets) this.news.append(" A mark with no partner, such as one %%, came as plain text and hides nothing. Use Secret to hide words.");
    if (lostPictures) this.news.append(" Pictures that are kept elsewhere did not come. Copy or drop each one by itself.");
  },

  // Leaves the caret and the focus where the writer has them by now.
  exchange(old, text) {
    const { body } = this, at = body.value.indexOf(old), focused = document.activeElement;
    if (at < 0) return;
    const kept = [body.selectionStart, body.selectionEnd].map((end) => (end > at ? end + text.length - old.length : end));
    this.write(text, at, at + old.length);
    body.setSelectionRange(...kept);
    focused.focus();
  },
});
