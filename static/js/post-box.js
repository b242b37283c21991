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
  const { text, voice, name, unsent } = form.elements;
  const key = `draft:voice:${form.dataset.seat}`;
  // Lines that wait their turn, the first of them on its way, and lines that did not go.
  const queue = [], kept = [];
  let lastDice = "", question;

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

  // A choice that is gone must not become the first one: a whisper would go to everyone.
  function choose(list, value, label = "(gone)") {
    if (list.options && ![...list.options].some((option) => option.value === value)) list.add(new Option(label, value));
    list[list.type === "checkbox" ? "checked" : "value"] = value;
    list.dispatchEvent(new Event("change", { bubbles: true }));
  }

  // The draft holds every line until the server has it.
  function note() {
    const lines = [...kept, ...queue].map((line) => line.values);
    unsent.value = lines.length ? JSON.stringify(lines) : "";
    fit(text);
    if (unsent.value || text.value) text.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // Each line is sent from an element of its own, so that sending it again cannot post it twice.
  let returned;
  function lineOf(values) {
    const line = returned ?? document.createElement("button");
    returned = null;
    line.setAttribute("hx-post", form.getAttribute("hx-post"));
    const textContent = `Not sent: ${values.text}`, title = "Put it back in the box";
    form.append(Object.assign(line, { values, textContent, title, type: "button", className: "button unsent", hidden: true }));
    line.onclick = () => {
      const typing = text.value && take();
      putBack(line);
      if (typing) keep(typing);
      note();
      text.focus();
    };
    return line;
  }

  function take(more) {
    const values = { ask: "", ...Object.fromEntries(new FormData(form)), unsent: "", ...more };
    // It may have changed by the time that a kept line is sent.
    delete values.csrfmiddlewaretoken;
    for (const field of ["text", "faces", "ask"]) if (form[field]) choose(form[field], "");
    return lineOf(values);
  }

  function keep(line) {
    line.hidden = false;
    kept.push(line);
  }

  function putBack(line) {
    kept.splice(kept.indexOf(line), 1);
    for (const field of ["scene", "to", "voice", "name", "secrecy", "text", "faces", "ask"]) {
      if (form.elements[field]) choose(form.elements[field], line.values[field] ?? "");
    }
    (returned = line).hidden = true;
  }

  function send() {
    const [source] = queue;
    note();
    if (source) htmx.ajax("POST", form.getAttribute("hx-post"), { source, values: source.values }).catch(() => {});
  }

  // The box is empty at once, for the next line.
  document.addEventListener("htmx:confirm", (event) => {
    if (event.target !== form || event.defaultPrevented) return;
    event.preventDefault();
    const typed = text.value.trim(), rolls = event.detail.triggeringEvent?.submitter?.name;
    if (queue.length && !typed) return;
    const line = take(rolls && { roll: 1, text: (lastDice = typed || lastDice) });
    const choices = ["scene", "to"].map((list) => [list, [line.values[list], form[list].selectedOptions?.[0]?.text]]);
    history.replaceState({ choices }, "");
    queue.push(line) > 1 ? note() : send();
  });
  form.addEventListener("htmx:afterRequest", ({ target, detail: { xhr } }) => {
    if (target !== queue[0]) return;
    if (xhr.status === 200) {
      queue.shift();
      setTimeout(() => target.remove());
    } else {
      // What follows may depend on it, so that stays too.
      queue.splice(0).forEach(keep);
      if (!text.value) putBack(target);
    }
    send();
  });

  // Where the last post from this page went, or else where the entry that was linked to was said.
  function aim() {
    for (const [list, [value, label]] of [...(history.state?.choices ?? []), ...Object.entries(JSON.parse(form.dataset.reply || "{}"))]) {
      if (value && !form[list].value) choose(form[list], value, label);
    }
  }
  form.addEventListener("reset", () => {
    kept.splice(0).forEach((line) => line.remove());
    setTimeout(aim);
  });

  const inCharacter = () => voice?.value || voice?.querySelector("[data-leads]") && choose(voice, voice.querySelector("[data-leads]").value);
  // Table talk that is half typed stays table talk.
  function heedQuestion() {
    const before = question;
    question = document.querySelector("[data-question]")?.dataset.question;
    if (question && question !== before && !text.value) inCharacter();
  }
  document.addEventListener("redrawn", heedQuestion);

  let remembered;
  // A browser may be told to store nothing, and then even asking throws.
  try {
    const [value, label, typed] = (remembered = JSON.parse(localStorage.getItem(key))) ?? [];
    if (name && typed) name.value = typed;
    if (value) choose(voice, value, label);
    form.addEventListener("input", ({ target }) => {
      if (target === voice || target === name) localStorage.setItem(key, JSON.stringify([voice.value, voice.selectedOptions[0].text, name?.value]));
    });
  } catch {}
  if (!remembered && !text.value && "story" in form.dataset) inCharacter();
  heedQuestion();
  aim();
  for (const values of JSON.parse(unsent.value || "[]")) keep(lineOf(values));
  if (kept.length && !text.value) putBack(kept[0]), note();
  fit(text);
  return true;
})();
