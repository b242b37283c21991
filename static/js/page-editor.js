// What the editors of pages have, and the box for posts has not: buttons that mark a selection, pictures and a preview.
"use strict";
Object.assign(editorOf.Editor.prototype, {
  begin() {
    for (const button of this.form.querySelectorAll("[data-before]")) button.onclick = () => this.wrap(button.dataset);
  },

  // The start and the end of the lines that the selection touches.
  lines() {
    const { value, selectionStart, selectionEnd } = this.body;
    const last =
      selectionEnd > selectionStart && value[selectionEnd - 1] === "\n" ? selectionEnd - 1 : selectionEnd;
    return [value.slice(0, selectionStart).lastIndexOf("\n") + 1, `${value}\n`.indexOf("\n", last)];
  },

  // After the line that the caret is in, or before all else if it is at the start, with an empty line on each side.
  paragraph(text) {
    const { value, selectionEnd } = this.body,
      at = selectionEnd && this.lines()[1];
    const [above, below] = [value.slice(0, at), value.slice(at)];
    const lead = above.trim() ? "\n\n".slice(above.slice(-2).match(/\n*$/)[0].length) : "";
    const tail = below.trim() ? "\n\n".slice(below.match(/^\n{0,2}/)[0].length) : "";
    this.write(lead + text + tail, at, at, at + lead.length + text.length);
  },

  wrap({ before, after }) {
    const { selectionStart: start, selectionEnd: end, value } = this.body;
    this.write(before + value.slice(start, end) + after, start, end, end + before.length);
    this.body.setSelectionRange(start + before.length, end + before.length);
  },

  // Posts `fields()` to the form's data-preview whenever typing pauses, and gives `show` the latest answer.
  previews(fields, show) {
    let timer,
      turns = 0;
    const preview = async () => {
      const turn = ++turns,
        body = new URLSearchParams({ ...fields(), csrfmiddlewaretoken: this.csrf });
      const html = await (await this.ask(this.form.dataset.preview, { method: "POST", body }))?.text();
      if (html !== undefined && turn === turns) show(html);
    };
    this.body.addEventListener("input", () => (clearTimeout(timer), (timer = setTimeout(preview, 250))));
    preview();
    return preview;
  },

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
  },
});
