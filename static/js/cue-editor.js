// Completes cues in the textarea that a data-cues-for button names, and opens the menu that writes them.
"use strict";
window.cueEditors ??= (() => {
  const MOST = 40;
  const FRESH_FOR = 30000;
  const wired = new WeakSet();
  const known = new Map();
  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

  // Each blank gets its `offers`: a `name` to show, and the `text` that a cue has for it.
  async function load(editor, url) {
    const answer = await (await editor.ask(url))?.json();
    if (!answer) return void known.delete(url);
    const named = (kind) => (answer.names[kind] ?? []).map(([name, text, what = kind]) => ({ name, text, what }));
    for (const blank of answer.recipes.flatMap((recipe) => recipe.blanks)) {
      blank.offers = [
        ...named(blank.names),
        ...blank.choices.map((name) => ({ name, text: name, what: "" })),
      ];
    }
    return { recipes: answer.recipes, places: named("place") };
  }

  function vocabulary(editor, url) {
    if (!(known.get(url)?.until > Date.now()))
      known.set(url, { until: Date.now() + FRESH_FOR, words: load(editor, url) });
    return known.get(url).words;
  }

  // Those that start with what was typed, then those with a later word that does.
  function matching(offers, typed) {
    const wanted = fold(typed),
      first = offers.filter(({ name }) => fold(name).startsWith(wanted));
    const later = wanted
      ? offers.filter(({ name }) => !fold(name).startsWith(wanted) && fold(name).includes(` ${wanted}`))
      : [];
    return [...first, ...later].slice(0, MOST).map((each) => ({ ...each, typed }));
  }

  const inBrackets = (offers, typed) =>
    matching(
      offers.filter(({ text }) => text.startsWith("[[")),
      typed,
    ).map((each) => ({ ...each, text: each.text.slice(2), swallows: "]]" }));

  // The blanks that can still be filled in, and what has been typed since the last that was.
  function remaining(blanks, rest) {
    const [blank, ...others] = blanks;
    if (!others.length) return [blanks, rest];
    const chosen = blank.offers
      .filter(({ text }) => fold(rest).startsWith(`${fold(text)} `))
      .map(({ text }) => text.length + 1);
    const isBegun = matching(blank.offers, rest).length > 0;
    const length = isBegun ? 0 : Math.max(0, ...chosen) || (blank.optional ? 0 : rest.indexOf(" ") + 1);
    return length ? remaining(others, rest.slice(length)) : [blank.optional ? blanks : [blank], rest];
  }

  // In a list such as "2 orcs and a gob", it is the longest ending that begins a name.
  function forBlanks(recipe, what) {
    const [blanks, rest] = remaining(recipe.blanks, what);
    const more = (blank) => (blank === recipe.blanks.at(-1) || blank.optional ? "" : " ");
    const offers = blanks.flatMap((blank) =>
      blank.offers.map((each) => ({ ...each, text: each.text + more(blank) })),
    );
    const starts = [
      0,
      ...[...rest.matchAll(/(?:,|\d|\b(?:an?|and|or|not)) /gi)].map((found) => found.index + found[0].length),
    ];
    for (const typed of starts.map((at) => rest.slice(at))) {
      if (!typed && rest && blanks[0] !== recipe.blanks[0]) break;
      const found = matching(offers, typed);
      if (found.length) return found.filter(({ text }) => fold(text) !== fold(typed));
    }
    return [];
  }

  // In a page, `say` and `search` are too likely to be plain words to open a cue. Only a place is searched.
  const openers = (recipes, { inPlace, inTable }) =>
    recipes.filter(({ word }) => inPlace || (word === "say" ? inTable : word !== "search"));
  const followers = (recipes) => recipes.filter(({ word }) => word !== "search");

  function forStep({ recipes }, inside, { begun, closes, inPlace, inTable }) {
    const masked = inside.replace(/\[\[.*?\]\]|["“][^"“”]*["”]/g, (whole) => "x".repeat(whole.length));
    if (/["“]/.test(masked)) return [];
    const [opening] = masked.match(/^\s*(?:(?:again|optional) +)*/i),
      steps = masked.slice(opening.length).split(/;|\b(?:then|else) /i);
    const step = inside.slice(inside.length - steps.at(-1).length).trimStart(),
      [, word, what] = step.match(/^(\S*)(?: +(.*))?$/s);
    if (what === undefined) {
      // Outside a place a bare brace may be ordinary text, and Enter after it a new line.
      const unpicked = !inPlace && !inside.trim();
      const allowed = steps.length > 1 ? followers(recipes) : openers(recipes, { inPlace, inTable });
      const words = allowed.map(({ word, title, blanks }) => {
        const quote = blanks[0].quoted ? '"' : "";
        return { name: word, what: title, text: `${word} ${quote}`, closes: quote + closes, unpicked };
      });
      const marks = [
        inPlace && { name: "again", what: "On every visit", text: "again ", closes },
        (inPlace || inTable) && { name: "optional", what: "Only if a GM chooses", text: "optional ", closes },
        inPlace && !opening.trim() && { name: "secret", what: "After an exit: hide it", text: "secret}", swallows: "}" },
      ].filter((mark) => mark && steps.length === 1 && !fold(opening).includes(mark.name));
      return matching([...words, ...marks], word);
    }
    const recipe = recipes.find((each) => each.word === word.toLowerCase());
    if (begun !== undefined) return inBrackets(recipe?.blanks[0].offers ?? [], begun);
    const branching = steps
      .map((each) => recipes.find(({ word }) => fold(each).trim().startsWith(`${word} `)))
      .filter((each) => each?.branches.length)
      .at(-1);
    const joints = ["then", "else"].map((name, at) => ({
      name,
      what: branching?.branches[at],
      text: `${name} `,
    }));
    const open = joints.filter(
      ({ name }) => branching && (branching === recipe || (name === "else" && !/\belse /i.test(masked))),
    );
    const last = what.match(recipe?.blanks[0].optional ? /(?:^| )(\S*)$/ : /\S +(\S*)$/)?.[1];
    return [...(recipe ? forBlanks(recipe, what) : []), ...(last === undefined ? [] : matching(open, last))];
  }

  // In the middle of a line it stands where the caret is. It must not unquote a line, or become part of an exit.
  function insert(editor, cue, inPlace) {
    const { value, selectionEnd: at } = editor.body,
      [start, end] = editor.lines(),
      line = value.slice(start, end);
    const isMarked = inPlace && /^\s*(>|[-*+] +\[\[)/.test(line);
    if (isMarked && (at === end || at <= start + 1 || !line.trimStart().startsWith(">")))
      return editor.paragraph(cue);
    editor.write((/\S$/.test(editor.before) ? " " : "") + cue + (/^\S/.test(value.slice(at)) ? " " : ""));
  }

  function wire(button) {
    const editor = editorOf(button.form.elements[button.dataset.cuesFor]),
      { body } = editor;
    const links = editor.offers.bind(editor),
      words = () => vocabulary(editor, button.dataset.words);
    const inPlace = "inPlace" in button.dataset,
      inTable = "inTable" in button.dataset;
    const openCue = (before) => ` ${before.slice(-1000)}`.match(/[^\\]\{([^{}\n]*)$/)?.[1];
    editor.offers = async (before) => {
      const inside = openCue(before),
        begun = editor.begunLink(before);
      const all = inside !== undefined || (inPlace && begun !== undefined) ? await words() : null;
      if (!all) return links(before);
      if (inside === undefined)
        return [...inBrackets(all.places, begun).slice(0, 8), ...(await links(before))];
      return forStep(all, inside, {
        begun,
        inPlace,
        inTable,
        closes: /^[^{\n]*\}/.test(body.value.slice(before.length)) ? "" : "}",
      });
    };
    // The closing brace or quote came with the word, and people type it anyway.
    body.addEventListener("beforeinput", (event) => {
      const { selectionStart: at, selectionEnd, value } = body;
      if (
        !["}", '"'].includes(event.data) ||
        at !== selectionEnd ||
        value[at] !== event.data ||
        openCue(editor.before) === undefined
      )
        return;
      event.preventDefault();
      body.setSelectionRange(at + 1, at + 1);
      editor.offer([]);
    });
    body.addEventListener("focus", words);
    button.onclick = async () => {
      const recipes = (await words())?.recipes;
      cueMenu(editor, {
        recipes,
        openers: recipes && openers(recipes, { inPlace, inTable }),
        followers: recipes && followers(recipes),
        inPlace,
        inTable,
        check: button.dataset.check,
        put: (cue) => insert(editor, cue, inPlace),
      });
    };
  }

  function wireAll() {
    for (const button of document.querySelectorAll("[data-cues-for]"))
      if (!wired.has(button)) (wired.add(button), wire(button));
  }

  document.addEventListener("htmx:afterSwap", wireAll);
  document.addEventListener("acted", () => known.clear());
  wireAll();
  return wired;
})();
