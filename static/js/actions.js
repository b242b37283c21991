// Sends actions and shows their answers. A form is never redrawn, so nothing typed is ever lost.
"use strict";
(() => {
  const panel = document.getElementById("panel");
  const toast = document.getElementById("toast");
  const pending = new WeakMap();
  const TROUBLE = {
    0: "The server did not answer. What you typed is still here: try again in a moment.",
    403: "That was not allowed. If you have signed in again elsewhere, reload this page.",
    404: "That is no longer there. Someone may have just changed it.",
    413: "That is too large to send.",
  };
  let toastTimer;

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  function showToast(content, lasting) {
    const close = make("button", { className: "button quiet small", ariaLabel: "Dismiss" }, "✕");
    close.onclick = () => toast.replaceChildren();
    toast.replaceChildren(make("div", {}, content, close));
    clearTimeout(toastTimer);
    const fade = () => (toast.matches(":hover, :focus-within") ? (toastTimer = setTimeout(fade, 2000)) : close.click());
    if (!lasting) toastTimer = setTimeout(fade, 9000);
  }

  function showEntry(html) {
    const list = make("ol", { innerHTML: html });
    list.firstElementChild.removeAttribute("id");
    showToast(list);
    htmx.process(list);
  }

  function clearErrors(form) {
    form?.querySelectorAll(".error").forEach((error) => error.remove());
    form?.querySelectorAll("[aria-invalid]").forEach((field) => field.removeAttribute("aria-invalid"));
  }

  // Beside its field if there is one; a live region may be redrawn, so errors there go to the toast.
  // A form in a region that seldom changes can keep them with data-shows-errors.
  function showError(form, name, message) {
    const error = make("div", { className: "error", role: "alert" }, message);
    if (!form?.isConnected || (form.closest("[data-live]") && !form.hasAttribute("data-shows-errors"))) {
      showToast(error, true);
      return error;
    }
    const field = form.querySelector(`[name="${CSS.escape(name)}"]:not([type=hidden])`);
    const beside = field?.closest(".field:not([hidden])");
    const buttons = form.querySelector(".panel-buttons");
    beside ? beside.append(error) : buttons ? buttons.before(error) : form.append(error);
    field?.setAttribute("aria-invalid", "true");
    field?.closest("details")?.setAttribute("open", "");
    if (!form.querySelector("[aria-invalid]:focus")) field?.focus();
    error.scrollIntoView({ block: "nearest" });
    return error;
  }

  function offerOverrule(error, { path, formData }, form) {
    const reason = make("input", { placeholder: "Your reason", ariaLabel: "Reason to overrule", maxLength: 200 });
    const button = make("button", { type: "button", className: "button" }, "Overrule");
    button.onclick = () => {
      const overrule = reason.value.trim() || "The GM's call.";
      const inForm = form?.contains(error);
      const values = inForm ? {} : Object.fromEntries([...formData.keys()].map((key) => [key, formData.getAll(key)]));
      htmx.ajax("POST", path, { source: inForm ? form : error, values: { ...values, overrule } });
    };
    reason.onkeydown = (event) => event.key === "Enter" && (event.preventDefault(), button.click());
    error.append(make("div", { className: "overruling" }, reason, button));
  }

  function refused(xhr, request, form) {
    if (!xhr.getResponseHeader("Content-Type")?.includes("json")) {
      showError(form, "", TROUBLE[xhr.status] ?? "Something went wrong on the server. Try again in a moment.");
      return;
    }
    const refusal = JSON.parse(xhr.responseText);
    if (refusal.panel) return htmx.ajax("GET", refusal.panel, panel);
    for (const control of form?.elements ?? []) {
      const value = refusal.fill[control.name];
      if (typeof value !== "string") continue;
      if (control.type !== "checkbox") control.value = value;
      // A click, so that the preview follows.
      else if (control.checked !== (control.value === value)) control.click();
    }
    for (const [name, messages] of Object.entries(refusal.errors)) {
      const error = showError(form, name, messages.join(" "));
      if (refusal.overridable) offerOverrule(error, request, form);
    }
  }

  function accepted(xhr, form, sent, quiet) {
    // Someone who is already typing their next line keeps it.
    for (const field of form?.querySelectorAll("[data-clear]") ?? []) {
      if (field.value === sent.get(field.name)) field.value = "";
    }
    if (xhr.getResponseHeader("HX-Redirect")) return;
    if (form?.closest(".narrow")) return history.back();
    if (panel.contains(form)) panel.close();
    toast.replaceChildren();
    const logInView = document.getElementById("log")?.offsetParent && !xhr.responseText.includes(' prepares"');
    if (xhr.responseText.trim() && !logInView && !quiet) showEntry(xhr.responseText);
    document.dispatchEvent(new Event("acted"));
  }

  // The same request keeps its key until the server has answered, so a retry cannot act twice.
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.verb !== "post") return;
    const request = detail.path + new URLSearchParams(detail.formData);
    if (pending.get(detail.elt)?.request !== request) {
      pending.set(detail.elt, { request, key: crypto.getRandomValues(new Uint32Array(4)).join("-") });
    }
    detail.parameters.key = pending.get(detail.elt).key;
  });

  // A live update may remove the element before its answer arrives, so listen to the request itself.
  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, elt, requestConfig } }) => {
    const form = elt.closest("form");
    const posted = requestConfig.verb === "post";
    xhr.addEventListener("loadend", () => {
      const ok = xhr.status >= 200 && xhr.status < 300;
      if (!posted) return ok || xhr.status === 401 || elt.matches(".preview") || refused(xhr, requestConfig, null);
      if (xhr.status && xhr.status < 500) pending.delete(elt);
      clearErrors(form);
      if (ok) accepted(xhr, form, requestConfig.formData, elt.closest("[data-quiet]"));
      else if (xhr.status !== 401) refused(xhr, requestConfig, form);
    });
  });

  // A double click is one request: the second is dropped, not queued.
  document.addEventListener("htmx:confirm", (event) => {
    const { elt, verb, triggeringEvent } = event.detail;
    if (verb === "post" && (triggeringEvent?.detail > 1 || elt.classList.contains("htmx-request"))) event.preventDefault();
  });

  // So is a plain form's. The server would do it once, but only its first answer shows a new token or password.
  const leaving = new Set();
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    if (leaving.has(form)) return event.preventDefault();
    leaving.add(form);
    // The user may have stopped the browser, which no event tells of.
    setTimeout(() => leaving.delete(form), 10000);
  });
  addEventListener("pageshow", () => leaving.clear());

  // A browser cuts a long paste short in silence. The server refuses it, and says what the limit is.
  document.addEventListener("focusin", ({ target }) => {
    if (target.form?.matches("[hx-post], [method=post]")) target.removeAttribute("maxlength");
  });

  function openPanel() {
    if (!panel.firstElementChild || panel.open) return;
    // The GM's screen stays in sight and in reach.
    panel.classList.toggle("beside", Boolean(document.getElementById("screen")?.offsetParent)) ? panel.show() : panel.showModal();
    // A dialog focuses the first radio button of a group, which then looks chosen as well.
    panel.querySelector("fieldset:has([type=radio]:focus) :checked")?.focus();
  }

  // A panel that brings its own styles opens once they have come, so that nothing moves under the pointer.
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target !== panel) return;
    const styles = panel.querySelector("link");
    if (styles && !styles.sheet) styles.onload = styles.onerror = openPanel;
    else openPanel();
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && panel.matches(".beside") && panel.close());
  panel.addEventListener("close", () => panel.open || panel.replaceChildren());
  // htmx logs every refusal as an error; here they are ordinary answers.
  htmx.config.responseHandling = [{ code: "2..", swap: true }, { code: "...", swap: false }];
})();
