// The wiki's editor: its preview, its pictures, and the fields that apply to this kind of page.
"use strict";
(() => {
  const form = document.querySelector(".wiki-editor");
  const { body, kind, status, audience, players_edit } = form.elements;
  const editor = editorOf(body);

  function showFieldsThatApply() {
    status.closest(".field").hidden = kind.value !== "quest";
    const chosen = form.querySelector("fieldset.choices")?.closest(".field");
    if (chosen) chosen.hidden = audience.value !== "chosen";
    if (players_edit) players_edit.closest(".field").hidden = ["gms", "private"].includes(audience.value);
  }

  const file = editor.takesPictures((markdown) => editor.write(markdown));
  document.getElementById("add-picture").onclick = () => file.click();
  editor.previews(
    () => ({ body: body.value, page: form.dataset.page, audience: audience?.value ?? "" }),
    (html) => (document.getElementById("page-preview").innerHTML = html),
  );
  form.addEventListener("input", showFieldsThatApply);
  showFieldsThatApply();
})();
