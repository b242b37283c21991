// Shows how a pasted adventure is read. That is no action, so it goes around htmx.
"use strict";
(() => {
  const [form, asRead, verdict] = ["paste", "as-read", "verdict"].map((id) => document.getElementById(id));
  let timer, busy = false, stale = false;

  // One request at a time, since a long book takes a while.
  async function preview() {
    if (busy) return void (stale = true);
    [busy, stale] = [true, false];
    const answer = await fetch(form.dataset.preview, { method: "POST", body: new FormData(form) }).catch(() => null);
    const html = answer?.ok && !answer.redirected ? await answer.text().catch(() => "") : "";
    busy = false;
    if (stale) return preview();
    const why = [400, 413].includes(answer?.status) ? "That is too long to paste. Upload it as a file." : "The server did not answer. Try again.";
    asRead.innerHTML = html || `<p class="notice" data-verdict>${why}</p>`;
    // A screen reader is told this sentence, and not the whole book.
    const sentence = asRead.querySelector("[data-verdict]");
    form.elements.title.placeholder = sentence?.dataset.title ?? "";
    verdict.replaceChildren(...(sentence ? [sentence] : []));
  }

  form.addEventListener("input", ({ target }) => {
    target.closest(".field")?.querySelector(".error")?.remove();
    target.removeAttribute("aria-invalid");
    clearTimeout(timer);
    timer = setTimeout(preview, 300);
  });
  if (form.elements.text.value) preview();
})();
