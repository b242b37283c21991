// The wiki's editor: its preview, for the writer or for a player, and the fields that apply to this kind of page.
"use strict";
(() => {
  const form = document.querySelector(".wiki-editor");
  const { body, kind, status, audience, players_edit, tags } = form.elements;
  const [shown, views, reader] = ["page-preview", "preview-views", "preview-reader"].map((id) => document.getElementById(id));

  function showFieldsThatApply() {
    status.closest(".field").hidden = kind.value !== "quest";
    const chosen = form.querySelector("fieldset.choices")?.closest(".field");
    if (chosen) chosen.hidden = audience.value !== "chosen";
    if (players_edit) players_edit.closest(".field").hidden = ["gms", "private"].includes(audience.value);
  }

  function asked() {
    const sent = new FormData(form), sharing = { audience: audience?.value ?? "", chosen: sent.getAll("chosen"), players_edit: players_edit?.checked ? "on" : "" };
    return { body: body.value, page: form.dataset.page, ...sharing, reader: reader && !reader.hidden ? reader.value : "" };
  }

  tags.after(editorOf(tags).list);
  editorOf(tags).offers = async (before) => {
    const typed = before.split(",").at(-1).trimStart();
    const answer = typed && (await editorOf(tags).ask(`${form.dataset.tags}?${new URLSearchParams({ q: typed })}`));
    const found = answer ? (await answer.json()).tags : [];
    return found.map(([name, count]) => ({ name, what: count === 1 ? "1 page" : `${count} pages`, typed, text: `${name}, `, unpicked: true }));
  };

  const preview = editorOf(body).previews(asked, (html) => (shown.innerHTML = html));
  views?.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    for (const button of views.children) button.setAttribute("aria-pressed", button === target);
    reader.hidden = target === views.firstElementChild;
    // Until the answer comes, the GM's own text must not pass for a player's.
    shown.replaceChildren();
    preview();
  });
  form.addEventListener("change", ({ target }) => target.matches("select, [type=checkbox]") && preview());
  body.addEventListener("scroll", () => {
    shown.scrollTop = (body.scrollTop / (body.scrollHeight - body.clientHeight)) * (shown.scrollHeight - shown.clientHeight);
  });
  form.addEventListener("input", showFieldsThatApply);
  showFieldsThatApply();
})();
