// The box for posts. Completion, pictures and the preview are in post-tools.js, which loads at first use.
"use strict";
window.postBox ??= (() => {
  const { editor, tools, style } = document.currentScript.dataset;
  const BOX = "form[data-post]";
  const loaded = {};
  const load = (tag, properties) =>
    (loaded[properties.src ?? properties.href] ??= new Promise((onload, fail) => {
      const onerror = () => fail(delete loaded[properties.src ?? properties.href]);
      document.head.append(Object.assign(document.createElement(tag), { ...properties, onload, onerror }));
    }));

  async function toolsOf(form) {
    await Promise.all([load("link", { rel: "stylesheet", href: style }), load("script", { src: editor }), load("script", { src: tools })]);
    return postTools(form);
  }
  // Without its tools the box still posts, and the next use tries again.
  const use = (form, job) => toolsOf(form).then(job, () => {});

  function fit(text) {
    const before = text.style.height;
    text.style.height = "";
    if (text.value && text.scrollHeight) text.style.height = `${text.scrollHeight + 2}px`;
    if (text.style.height !== before) document.dispatchEvent(new Event("box-grown"));
  }

  document.addEventListener("focusin", ({ target }) => target.form?.matches(BOX) && use(target.form, (it) => it.refresh()));
  document.addEventListener("change", ({ target }) => {
    if (target.form?.matches(BOX) && target.files) use(target.form, (it) => it.upload([...target.files]));
  });
  for (const type of ["paste", "drop"]) {
    document.addEventListener(type, (event) => {
      const given = event.clipboardData ?? event.dataTransfer, files = [...(given?.files ?? [])], { form } = event.target;
      // A word processor offers a picture of the words beside the words themselves.
      if (!files.length || !form?.matches(`${BOX}:has([type=file])`) || given.types.includes("text/rtf")) return;
      event.preventDefault();
      use(form, (it) => it.upload(files));
    });
  }
  document.addEventListener("click", ({ target }) => {
    const button = target.closest(`${BOX} [aria-pressed]`);
    if (!button) return;
    button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") === "false");
    button.form.querySelector("textarea").focus();
    use(button.form, (it) => it.preview());
    document.dispatchEvent(new Event("box-grown"));
  });
  // A page that is not live would go on showing the post as it was.
  document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
    if (xhr.status === 200 && elt.matches("[data-revises]") && !document.body.dataset.socket) location.reload();
  });

  const form = document.querySelector("form.post-box");
  if (!form) return true;
  const { text, voice, name, ask } = form.elements;
  const key = `draft:voice:${form.dataset.seat}`;
  let lastDice = "";

  text.addEventListener("input", () => fit(text));
  for (const type of ["acted", "pane-shown"]) document.addEventListener(type, () => fit(text));
  // On the form, so that a list of suggestions has the key first.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target.matches("button, summary") || event.defaultPrevented) return;
    if (event.isComposing || event.keyCode === 229) return;
    const writing = event.shiftKey || matchMedia("(pointer: coarse)").matches || form.querySelector("[data-long][aria-pressed=true]");
    if (event.target === text && writing && !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (event.target === text) form.querySelector(".primary").click();
    else text.focus();
  });
  form.addEventListener("htmx:configRequest", ({ detail: { parameters } }) => {
    if (parameters.roll) lastDice = text.value.trim() ? text.value : (parameters.text = lastDice);
  });
  form.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
    if (ask && elt === form && xhr.status === 200) ask.checked = false;
  });

  // A browser may be told to store nothing, and then even asking throws.
  try {
    const [value, label, typed] = JSON.parse(localStorage.getItem(key)) ?? [];
    if (value && ![...voice.options].some((option) => option.value === value)) voice.add(new Option(label, value));
    if (value) voice.value = value;
    if (name && typed) name.value = typed;
    voice?.dispatchEvent(new Event("change", { bubbles: true }));
    form.addEventListener("input", ({ target }) => {
      if (target === voice || target === name) localStorage.setItem(key, JSON.stringify([voice.value, voice.selectedOptions[0].text, name?.value]));
    });
  } catch {}
  fit(text);
  return true;
})();
