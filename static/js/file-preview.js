// Shows what a chosen file would change. It is not an action, so it goes around htmx.
"use strict";
(() => {
  const preview = document.getElementById("file-preview");
  const form = preview.closest("form");
  let latest = 0;

  form.addEventListener("change", async () => {
    const turn = ++latest;
    form.querySelectorAll(".error").forEach((error) => error.remove());
    preview.textContent = "Reading the file…";
    const answer = await fetch(preview.dataset.url, { method: "POST", body: new FormData(form) }).catch(() => null);
    const html = answer?.ok && !answer.redirected ? await answer.text() : "";
    if (turn !== latest) return;
    if (html) preview.innerHTML = html;
    else preview.textContent = answer?.status === 413 ? "The file is larger than the limit of 5 MB." : "The file could not be sent. Choose it again.";
  });
})();
