// Shows how a random table is read, and loads one from a file. Neither is an action, so they go around htmx.
"use strict";
(() => {
  const form = document.getElementById("table-editor");
  const [file, inFile, asRead, verdict] = ["table-file", "in-file", "as-read", "verdict"].map((id) => document.getElementById(id));
  const { name, text, csrfmiddlewaretoken: token } = form.elements;
  let timer, latest = 0;

  async function ask(values) {
    const body = new FormData();
    for (const [key, value] of Object.entries({ csrfmiddlewaretoken: token.value, ...values })) body.append(key, value);
    const answer = await fetch(form.dataset.preview, { method: "POST", body }).catch(() => null);
    if (answer?.ok && !answer.redirected) return answer.text();
    return `<p class="notice" data-verdict>${answer?.status === 413 ? "That is too large to send." : "The server did not answer. Try again."}</p>`;
  }

  async function preview() {
    const turn = ++latest;
    const html = await ask({ name: name.value, text: text.value });
    if (turn !== latest) return;
    asRead.innerHTML = html;
    // A screen reader is told this sentence, and not the whole table.
    const sentence = asRead.querySelector("[data-verdict]");
    name.placeholder = sentence?.dataset.title ?? "";
    verdict.replaceChildren(...(sentence ? [sentence] : []));
  }

  function use(button) {
    text.value = button.dataset.text;
    name.value ||= button.dataset.name;
    text.dispatchEvent(new Event("input", { bubbles: true }));
  }

  form.addEventListener("input", ({ target }) => {
    if (target === file) return;
    target.closest(".field")?.querySelector(".error")?.remove();
    target.removeAttribute("aria-invalid");
    clearTimeout(timer);
    timer = setTimeout(preview, 200);
  });
  file.addEventListener("change", async () => {
    if (!file.files.length) return;
    inFile.textContent = "Reading the file…";
    inFile.innerHTML = await ask({ file: file.files[0] });
    const found = inFile.querySelectorAll("[data-text]");
    if (found.length !== 1 || text.value.trim()) return;
    use(found[0]);
    inFile.replaceChildren();
  });
  inFile.addEventListener("click", ({ target }) => target.closest("[data-text]") && use(target.closest("[data-text]")));
  if (text.value) preview();
})();
