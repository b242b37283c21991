// The preview is posted because a recap is too long for an address. It goes round htmx, where a post closes the panel.
(() => {
  let timer, asked = 0;
  document.addEventListener("input", ({ target: { form } }) => {
    const preview = form?.querySelector("[data-recap-preview]");
    if (!preview) return;
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const mine = ++asked;
      const answer = await fetch(preview.dataset.recapPreview, { method: "POST", body: new FormData(form) }).catch(() => null);
      const html = answer?.ok && !answer.redirected ? await answer.text() : "The preview could not be loaded.";
      if (mine === asked) preview.innerHTML = html;
    }, 300);
  });
})();
