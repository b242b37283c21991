// Keeps what is typed into any form that posts, in this browser, until the form is sent or the draft is discarded.
// A draft holds only the fields that the user changed, so whatever others saved in the rest stands.
"use strict";
(() => {
  const { account, paused } = document.currentScript.dataset;
  const PREFIX = "draft:";
  const OWNER = `${PREFIX}owner`;
  // Typed dice belong to one throw. Anything else that must not be kept has data-no-draft.
  const UNKEPT = "[type=hidden], [type=file], [type=submit], [readonly], [name=faces], [name=total], [data-no-draft]";
  const VERSIONS = "[type=hidden]:is([name=version], [name=revision])";
  // These say how a panel was opened, and not what it is about.
  const INCIDENTAL = ["dice", "random", "x", "y"];
  const watched = new WeakMap();

  function takeCookie(name) {
    const value = document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1];
    if (value) document.cookie = `${name}=; path=/; max-age=0`;
    return value && decodeURIComponent(value);
  }

  // A browser may be told to store nothing, and then even asking throws.
  let store;
  try {
    store = localStorage;
    if (takeCookie("signed_out") || (account && store.getItem(OWNER) !== account)) {
      for (const key of Object.keys(store)) if (key.startsWith(PREFIX)) store.removeItem(key);
    }
    store.removeItem(PREFIX + takeCookie("form_sent"));
    if (account) store.setItem(OWNER, account);
  } catch {
    store = null;
  }
  if (!account || paused) return;
  // A tab that was left open across a sign-out must neither read nor write.
  const ours = () => store?.getItem(OWNER) === account;

  function keyOf(form) {
    const url = new URL(form.getAttribute("hx-post") ?? form.getAttribute("action") ?? location.pathname, location);
    for (const name of [...INCIDENTAL, ...(form.dataset.incidental?.split(" ") ?? [])]) url.searchParams.delete(name);
    return PREFIX + url.pathname + url.search + (form.hasAttribute("id") ? `#${form.getAttribute("id")}` : "");
  }

  function fieldsOf(form) {
    const fields = new Map();
    for (const control of form.querySelectorAll(":is(input, select, textarea)[name]")) {
      if (!control.matches(UNKEPT)) fields.set(control.name, [...(fields.get(control.name) ?? []), control]);
    }
    return fields;
  }

  const ticks = (control) => control.matches("[type=checkbox], [type=radio]");
  const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
  const hash = (values) => [...JSON.stringify(values)].reduce((sum, letter) => (sum * 65599 + letter.codePointAt(0)) | 0, 0);
  const versionsOf = (form) => [...form.querySelectorAll(VERSIONS)].map((field) => field.value);
  const setVersions = (form, values) => form.querySelectorAll(VERSIONS).forEach((field, at) => (field.value = values[at]));

  function typed(control) {
    if (control.options) return [...control.selectedOptions].map((option) => option.value);
    return ticks(control) && !control.checked ? [] : [control.value];
  }

  // From the markup, since a browser refills fields by itself after Back.
  function served(control) {
    if (!control.options) return ticks(control) ? (control.defaultChecked ? [control.value] : []) : [control.defaultValue];
    const marked = [...control.options].filter((option) => option.defaultSelected);
    return (marked.length || control.multiple ? marked : [...control.options].slice(0, 1)).map((option) => option.value);
  }

  function fill(control, values, at, label) {
    if (ticks(control)) return void (control.checked = values.includes(control.value));
    if (!control.options) return void (control.value = values[at] ?? control.value);
    // A choice that is gone must not become the first one: a whisper would go to everyone.
    if (!control.multiple && label && ![...control.options].some((option) => option.value === values[at])) {
      // A list that searches the server holds only a few of its choices.
      control.add(control.dataset.search ? new Option(label, values[at]) : Object.assign(new Option(`${label} (gone)`, values[at]), { className: "gone" }));
    }
    for (const option of control.options) option.selected = control.multiple ? values.includes(option.value) : option.value === values[at];
  }

  // The form hears first, so that its own script sees all the new values before any one of them.
  function announce(form, controls) {
    for (const target of [form, ...controls]) {
      for (const type of ["input", "change"]) target.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }

  function notify(form, text, discardable) {
    form.querySelector(".draft")?.remove();
    if (!text) return;
    const notice = Object.assign(document.createElement("p"), { className: "notice draft" });
    notice.setAttribute("role", "status");
    notice.append(Object.assign(document.createElement("span"), { textContent: text }));
    if (discardable) {
      const properties = { type: "button", className: "button small", textContent: "Discard", onclick: () => discard(form) };
      notice.append(Object.assign(document.createElement("button"), properties));
    }
    const heading = form.querySelector(":scope > :is(h1, h2)");
    heading ? heading.after(notice) : form.prepend(notice);
  }

  function save(form) {
    const state = watched.get(form);
    const fields = {};
    for (const [name, controls] of fieldsOf(form)) {
      const values = controls.flatMap(typed), shown = controls.flatMap(served);
      if (same(values, shown) && !state.refused.includes(name)) continue;
      state.bases[name] ??= hash(shown);
      fields[name] = { values, base: state.bases[name], labels: controls.map((each) => each.selectedOptions?.[0]?.text) };
    }
    if (!Object.keys(fields).length) return forget(form);
    state.written = JSON.stringify({ fields, versions: versionsOf(form) });
    try {
      if (!store || ours()) store.setItem(state.key, state.written);
    } catch {
      notify(form, "This browser has no room for a draft, so send this before you leave.");
    }
  }

  // Another tab may have typed a newer draft of the same form, which stays.
  function forget(form) {
    const state = watched.get(form);
    if (ours() && store.getItem(state.key) === state.written) store.removeItem(state.key);
    Object.assign(state, { written: null, bases: {}, refused: [] });
    notify(form, "");
  }

  function discard(form) {
    const state = watched.get(form);
    const changed = [...fieldsOf(form).values()].flat().filter((control) => !same(typed(control), served(control)));
    form.querySelectorAll("option.gone, .error").forEach((node) => node.remove());
    form.reset();
    setVersions(form, state.versions);
    announce(form, changed);
    forget(form);
    changed[0]?.focus();
  }

  function restore(form, state) {
    const draft = JSON.parse(state.written), restored = [], overtaken = [];
    // The server answers a refused plain form by drawing it again with what was typed.
    const redrawn = form.querySelector(".error");
    for (const [name, controls] of fieldsOf(form)) {
      if (!Object.hasOwn(draft.fields, name)) continue;
      const { values, base, labels } = draft.fields[name], shown = controls.flatMap(served);
      if (redrawn) state.refused.push(name), (state.bases[name] = base);
      if (redrawn || same(values, shown)) continue;
      state.bases[name] = base;
      if (base !== hash(shown)) overtaken.push(controls[0]);
      controls.forEach((control, at) => fill(control, values, at, labels[at]));
      controls[0].closest("details")?.setAttribute("open", "");
      restored.push(controls[0]);
    }
    if (!restored.length) return redrawn || forget(form);
    // With the version that the draft began from, saving shows the clash.
    if (overtaken.length) setVersions(form, draft.versions);
    const names = overtaken.map((each) => `“${(each.closest("fieldset")?.firstElementChild ?? each.labels[0])?.textContent.trim() ?? each.name}”`);
    const since = names.length ? ` Since you typed it, ${names.join(" and ")} changed on the site.` : "";
    notify(form, `Your unsent draft is back.${since}`, true);
    announce(form, restored);
  }

  function watch() {
    for (const form of document.querySelectorAll("form:is([hx-post], [method=post]):not(:has([type=password]))")) {
      if (watched.has(form) || !fieldsOf(form).size) continue;
      const key = keyOf(form);
      const state = { key, written: ours() ? store.getItem(key) : null, versions: versionsOf(form), bases: {}, refused: [], edits: 0 };
      watched.set(form, state);
      if (state.written) restore(form, state);
      form.addEventListener("input", () => {
        state.edits++;
        // The form's own script may yet change other fields in answer.
        setTimeout(save, 0, form);
      });
    }
  }

  document.addEventListener("htmx:afterSwap", watch);
  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, elt, requestConfig } }) => {
    // A button may send its form for it, as a spell's "Cast on" does.
    const form = elt.closest("form"), state = watched.get(form);
    if (!state || requestConfig.verb !== "post" || elt.getAttribute("hx-post") !== form.getAttribute("hx-post")) return;
    const { edits } = state;
    // After actions.js has emptied its fields. What was typed while the answer was on its way is still a draft.
    xhr.addEventListener("loadend", () => {
      if (xhr.status < 200 || xhr.status > 299) return;
      forget(form);
      if (state.edits !== edits) save(form);
    });
  });
  watch();
  // For stranded.js.
  window.draftHere = ours() && store.getItem(PREFIX + location.pathname + location.search);
})();
