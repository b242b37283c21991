// The menu that writes cues: a small form for each of the game's recipes. A form keeps what was typed until it is used.
"use strict";
window.cueMenu ??= (() => {
  const forms = new Map();
  let dialog,
    make,
    ask,
    given,
    ids = 0;

  const button = (words, onclick, className = "button small") =>
    make("button", { type: "button", className, onclick }, words);
  const heading = (words) => make("h2", { id: "cue-menu-title" }, words);
  const recipeOf = (word) => given.recipes.find((each) => each.word === word);

  function field(label, control, ...more) {
    control.id = `cue-field-${++ids}`;
    return make(
      "div",
      { className: "field" },
      make("label", { htmlFor: control.id }, label),
      control,
      ...more,
    );
  }

  // Quotes inside would end it, so they become single ones.
  function inQuotes(typed) {
    const words = typed.replace(/^["“]([^"“”]*)["”]$/, "$1").trim();
    return words ? `"${words.replace(/["“”]/g, "'")}"` : null;
  }

  // Each part of a form is a `markup` to show, and the `text` that it writes. It is null while something is missing.
  function blankPart(word, at) {
    const blank = () => recipeOf(word).blanks[at],
      { label, closed, optional, example, link, quoted } = blank();
    const options = () => blank().offers.map(({ name }) => new Option(name, name));
    const control = closed
      ? make("select", {}, ...(optional ? [new Option("—", "")] : []), ...options())
      : make("input", { autocomplete: "off" });
    const list = make("datalist", { id: `cue-names-${++ids}` });
    if (!closed && blank().offers.length)
      (control.setAttribute("list", list.id), (control.onfocus = () => list.replaceChildren(...options())));
    const help = make(
      "div",
      { className: "help", id: `${list.id}-help`, hidden: !example },
      `Such as: ${example}`,
    );
    if (example) control.setAttribute("aria-describedby", help.id);
    const text = () => {
      const typed = control.value.trim().replace(/\s+/g, " "),
        offer = blank().offers.find(({ name }) => name === typed);
      if (quoted) return inQuotes(typed);
      return (
        offer?.text ??
        (!typed ? (optional ? "" : null) : link && !typed.startsWith("[[") ? `[[${typed}]]` : typed)
      );
    };
    return { markup: field(label, control, list, help), text };
  }

  function stepPart({ word, blanks }) {
    const parts = blanks.map((_, at) => blankPart(word, at));
    const text = () =>
      parts.some((part) => part.text() === null)
        ? null
        : [word, ...parts.map((part) => part.text())].filter(Boolean).join(" ");
    return {
      word,
      markup: make("div", { className: "cue-blanks" }, ...parts.map((part) => part.markup)),
      text,
    };
  }

  function stepsPart(legend) {
    const steps = new Set(),
      kinds = make("select", {}, ...given.followers.map(({ word, title }) => new Option(title, word)));
    kinds.setAttribute("aria-label", `${legend}: what happens`);
    kinds.prepend(new Option("Add what happens…", "", true, true));
    const changed = () => kinds.dispatchEvent(new Event("input", { bubbles: true }));
    function add() {
      const recipe = recipeOf(kinds.value);
      if (!recipe) return;
      const step = stepPart(recipe),
        remove = button(
          "Remove",
          () => (steps.delete(step), row.remove(), kinds.focus(), changed()),
          "button quiet small",
        );
      const row = make(
        "div",
        { className: "cue-step" },
        make("div", { className: "heading" }, make("b", {}, recipe.title), remove),
        step.markup,
      );
      steps.add(step);
      kinds.before(row);
      kinds.value = "";
      row.querySelector("input, select").focus();
      changed();
    }
    // An arrow key changes a closed list, so the keyboard confirms its choice with Enter.
    let arrowing = false;
    kinds.onkeydown = (event) =>
      event.key === "Enter" && kinds.value
        ? (event.preventDefault(), add())
        : (arrowing = event.key.length === 1 || /^Arrow/.test(event.key));
    kinds.onkeyup = () => (arrowing = false);
    kinds.onchange = () => arrowing || add();
    const text = () =>
      [...steps].some((step) => step.text() === null)
        ? null
        : [...steps].map((step) => step.text()).join("; ");
    return {
      steps,
      text,
      markup: make("fieldset", { className: "stack tight" }, make("legend", {}, legend), kinds),
    };
  }

  // What the parts write, and why that will not do, if it is plain already.
  function written(recipe, marks, first, lists) {
    const texts = [first, ...lists].map((part) => part.text()),
      [head, ...rest] = texts;
    if (texts.includes(null)) return { problem: "Fill in the empty fields.", waiting: true };
    const joints = recipe.branches.length ? [" then ", " else "] : ["; "];
    const opening = marks.map(({ checked, value }) => (checked ? `${value} ` : "")).join("");
    const cue = `{${opening}${head}${rest.map((text, at) => text && joints[at] + text).join("")}}`;
    const inner = rest[1] && [...lists[0].steps].find(({ word }) => recipeOf(word).branches.length);
    return {
      cue,
      problem: inner
        ? `The “else” would belong to the ${inner.word}. Have the first branch move the party, and put the ${inner.word} there.`
        : "",
    };
  }

  function formFor(recipe) {
    const first = stepPart(recipe),
      lists = (recipe.branches.length ? recipe.branches : ["And then"]).map(stepsPart);
    const [again, optional] = ["again", "optional"].map((value) => make("input", { type: "checkbox", value })),
      shown = make("code"),
      verdict = make("span");
    const repeats = make(
      "label",
      { className: "check", hidden: !given.inPlace || ["go", "end"].includes(recipe.word) },
      again,
      "Again on every visit",
    );
    const chosen = make(
      "label",
      { className: "check", hidden: !(given.inPlace || given.inTable) },
      optional,
      "Only if a GM chooses: the narrator leaves it out",
    );
    const result = make("p", { className: "cue-result" }, shown, verdict);
    const buttons = make(
      "div",
      { className: "row end" },
      button("Back", showKinds, "button"),
      make("button", { className: "button primary" }, "Insert"),
    );
    const foot = make("div", { className: "stack tight panel-buttons" }, result, buttons);
    const form = make(
      "form",
      { className: "stack", noValidate: true },
      heading(recipe.title),
      first.markup,
      ...lists.map((each) => each.markup),
      repeats,
      chosen,
      foot,
    );
    let turns = 0,
      timer;
    async function check(insisting) {
      const turn = ++turns,
        { cue, problem: plain, waiting } = written(recipe, [again, optional], first, lists);
      shown.textContent = cue ?? "";
      const answer = plain
        ? { problem: plain }
        : await (await ask(`${given.check}&${new URLSearchParams({ cue })}`))?.json();
      const problem = answer?.problem ?? "The server did not answer, so this is not checked.";
      if (turn === turns)
        Object.assign(verdict, {
          textContent: problem || "This can be done.",
          className: problem && (insisting || !waiting) ? "error" : "muted",
        });
      return answer?.problem ? null : cue;
    }
    result.setAttribute("role", "status");
    form.oninput = () => (clearTimeout(timer), (timer = setTimeout(check, 150)));
    form.onsubmit = async (event) => {
      event.preventDefault();
      clearTimeout(timer);
      const cue = await check(true);
      if (!cue || !dialog.open || !forms.delete(recipe.word)) return;
      dialog.close();
      given.put(cue);
    };
    check();
    return form;
  }

  function showForm(recipe) {
    if (!forms.has(recipe.word)) forms.set(recipe.word, formFor(recipe));
    dialog.replaceChildren(forms.get(recipe.word));
    dialog.querySelector("input, select").focus();
  }

  function showKinds() {
    const kinds = given.openers?.map((recipe) => button(recipe.title, () => showForm(recipe), "button"));
    const intro = kinds
      ? "A cue is a button that does this when you press it. Players never see it."
      : "The server did not answer. Try again in a moment.";
    const cancel = make(
      "div",
      { className: "row end panel-buttons" },
      button("Cancel", () => dialog.close(), "button"),
    );
    const list = make("div", { className: "cue-kinds" }, ...(kinds ?? []));
    dialog.replaceChildren(
      make(
        "div",
        { className: "stack" },
        heading("Add a cue"),
        make("p", { className: "muted" }, intro),
        list,
        cancel,
      ),
    );
    dialog.querySelector("button").focus();
  }

  return (editor, options) => {
    [{ make, ask }, given] = [editor, options];
    if (!dialog) {
      dialog = document.body.appendChild(make("dialog", { id: "cue-menu" }));
      dialog.setAttribute("aria-labelledby", "cue-menu-title");
      // A panel behind it must stay open.
      dialog.addEventListener("keydown", (event) => event.key === "Escape" && event.stopPropagation());
    }
    if (!dialog.open) dialog.showModal();
    showKinds();
  };
})();
