// The toolbar of a long Markdown text. Each tool takes its marks off again where they are already on.
"use strict";
window.editorToolbars ??= (() => {
  const wired = new WeakSet();
  const ITEM = /^([ \t]*(?:> ?)*[ \t]*)((?:[-*+]|\d+[.)]) (?:\[[ xX]\] )?)?(.*)$/;
  const LEAD = /^\s*(?:> ?)*\s*(?:#{1,6} |(?:[-*+]|\d+[.)]) (?:\[[ xX]\] )?)?/;

  // Writes `text`, and selects the `part` of it that is most likely to be typed over.
  function put(editor, text, start, end, part = text) {
    const at = start + text.indexOf(part);
    editor.write(text, start, end);
    editor.body.setSelectionRange(at, at + part.length);
  }

  // What is selected, without the space at its ends, or else the word that the caret is inside.
  function chosen({ body: { value, selectionStart: start, selectionEnd: end } }) {
    const words = value.slice(start, end);
    if (words.trim()) return [end - words.trimStart().length, start + words.trimEnd().length];
    const [before] = value.slice(Math.max(end - 80, 0), end).match(/[\p{L}\p{M}\p{N}]*$/u);
    const [after] = value.slice(end).match(/^[\p{L}\p{M}\p{N}]*/u);
    return before && after ? [end - before.length, end + after.length] : [end, end];
  }

  // Two stars are bold, and three are italic as well.
  function hasMarks(before, after, open, close) {
    if (open !== "*") return before.endsWith(open) && after.startsWith(close);
    return Math.min(before.slice(-3).match(/\**$/)[0].length, after.match(/^\**/)[0].length) % 2 === 1;
  }

  function toggled(words, open, close) {
    const half = words.length / 2, inner = words.slice(open.length, -close.length);
    const isOn = hasMarks(words.match(/^\*+/)?.[0] ?? words.slice(0, open.length), words.slice(half).match(/\*+$/)?.[0] ?? words.slice(-close.length), open, close);
    return isOn && (open === "*" || !inner.includes(open)) ? inner : open + words + close;
  }

  function wrap(editor, open, close = open) {
    const { value } = editor.body, [start, end] = chosen(editor), words = value.slice(start, end);
    if (hasMarks(value.slice(0, start), value.slice(end), open, close)) return put(editor, words, start - open.length, end + close.length);
    // At the end of marked words, the key that began them goes on past them.
    if (!words && value.startsWith(close, end) && /\S$/.test(editor.before)) return editor.body.setSelectionRange(end + close.length, end + close.length);
    const lines = words.split("\n").map((line, _, { length }) => {
      const [lead] = length > 1 || !start || value[start - 1] === "\n" ? line.match(LEAD) : [""];
      return line.trim() || length === 1 ? lead + toggled(line.slice(lead.length).trimEnd(), open, close) : line;
    });
    const text = lines.join("\n");
    if (text !== open + words + close) return put(editor, text, start, end);
    editor.write(text, start, end, start + open.length + words.length);
    editor.body.setSelectionRange(start + open.length, start + open.length + words.length);
  }

  function relined(editor, change) {
    const { value, selectionStart, selectionEnd } = editor.body, [start, end] = editor.lines();
    const text = change(value.slice(start, end).split("\n")).join("\n");
    if (selectionStart !== selectionEnd) return put(editor, text, start, end);
    editor.write(text, start, end, Math.max(start, selectionEnd + text.length - (end - start)));
  }

  const listOf = (kind, marker) => (editor) =>
    relined(editor, (lines) => {
      const items = lines.map((line) => line.match(ITEM)), isFilled = ([, , , words]) => words || lines.length === 1;
      const isOn = items.filter(isFilled).every(([, , was = ""]) => kind.test(was));
      let number = 0;
      return items.map((item) => (isFilled(item) ? item[1] + (isOn ? "" : marker(++number)) + item[3] : item[0]));
    });

  const unquoted = (lines) => lines.map((line) => line.replace(/^ {0,3}> ?/, ""));
  const quoted = (lines) => lines.map((line) => `> ${line}`);
  const isQuote = (lines) => lines.every((line) => line.match(/^ {0,3}>/));

  function block(editor, text, part) {
    editor.paragraph(text);
    const at = editor.body.selectionEnd - text.length + text.indexOf(part);
    editor.body.setSelectionRange(at, at + part.length);
  }

  function secret(editor) {
    const { value } = editor.body, [start, end] = chosen(editor), words = value.slice(start, end);
    const from = value.lastIndexOf(":::secret", start);
    const [whole, inside] = (from >= 0 && value.slice(from).match(/^:::secret\s?([^]*?)\s?:::/)) || [];
    if (whole && from + whole.length > start && from + whole.length >= end && !/^\p{L}/u.test(value.slice(from + whole.length))) {
      return put(editor, inside, from, from + whole.length);
    }
    // Straight before a letter, the closing colons would open another passage.
    const gap = words.includes("\n") ? "\n" : " ", after = /^\p{L}/u.test(value.slice(end)) ? " " : "";
    editor.write(`:::secret${gap}${words}${gap}:::${after}`, start, end);
    editor.body.setSelectionRange(start + 10, start + 10 + words.length);
  }

  function link(editor) {
    const { value } = editor.body, [start, end] = chosen(editor), words = value.slice(start, end);
    const from = value.lastIndexOf("[", start), [whole, label] = value.slice(from).match(/^\[([^[\]\n]*)\]\([^()\n]*\)/) ?? [];
    if (whole && value[from - 1] !== "!" && from + whole.length > start && from + whole.length >= end) return put(editor, label, from, from + whole.length);
    if (/^https?:\/\/\S+$/.test(words)) return put(editor, `[words](${words})`, start, end, "words");
    put(editor, `[${words || "words"}](https://)`, start, end, words ? "https://" : "words");
  }

  // Back to its mark. One with no words yet, which starts at `empty`, is taken off again.
  function leaveFootnote(editor, mark, empty) {
    const { value } = editor.body, at = value.indexOf(mark), past = at + mark.length;
    if (empty > at) return editor.write(value.slice(past, empty).trimEnd(), at, value.length, at);
    editor.write("", past);
  }

  function footnote(editor) {
    const { value, selectionEnd: at } = editor.body;
    const [start, end] = editor.lines(), [, mark, words] = value.slice(start, end).match(/^(\[\^[^[\]\s]+\]):(.*)/) ?? [];
    if (mark) return leaveFootnote(editor, mark, words.trim() || value.slice(end).trim() ? null : start);
    const number = [...value.matchAll(/\[\^(\d{1,6})\]/g)].reduce((most, [, each]) => Math.max(most, Number(each)), 0) + 1;
    editor.write(`[^${number}]${value.slice(at).trimEnd()}\n\n[^${number}]: `, at, value.length);
  }

  const TOOLS = {
    heading: (editor) =>
      relined(editor, (lines) => {
        const next = { "": "## ", "# ": "## ", "## ": "### " }[lines[0].match(/^(#+ )?/)[0]] ?? "";
        return lines.map((line) => (line || lines.length === 1 ? next + line.replace(/^#+ /, "") : line));
      }),
    bold: (editor) => wrap(editor, "**"),
    italic: (editor) => wrap(editor, "*"),
    highlight: (editor) => wrap(editor, "=="),
    bullets: listOf(/^[-*+] $/, () => "- "),
    numbers: listOf(/^\d/, (number) => `${number}. `),
    task: listOf(/\[/, () => "- [ ] "),
    quote: (editor) => relined(editor, (lines) => (isQuote(lines) ? unquoted : quoted)(lines)),
    callout: (editor) =>
      relined(editor, (lines) => (/^> ?\[!/.test(lines[0]) ? unquoted(lines.slice(1)) : quoted(["[!note]", ...unquoted(lines)]))),
    table: (editor) => block(editor, "| Roll | Result |\n| --- | --- |\n| 1 |  |\n| 2 |  |", "Roll"),
    page: (editor) => wrap(editor, "[[", "]]"),
    picture: (editor) => editor.form.querySelector("[data-upload]").click(),
    ...{ link, footnote, secret },
  };

  // Enter goes on with a list, or ends it after an empty item.
  function continueList(editor, event) {
    const { value, selectionStart, selectionEnd } = editor.body, [start, end] = editor.lines();
    const [, lead, marker, words] = value.slice(start, end).match(ITEM) ?? [];
    if (!marker || selectionStart !== selectionEnd || selectionEnd < start + lead.length + marker.length) return;
    event.preventDefault();
    if (!words.trim()) return editor.write("\n", start, end);
    editor.write(`\n${lead}${marker.replace(/\d+/, (number) => Number(number) + 1).replace(/\[[xX]\]/, "[ ]")}`);
  }

  function shortcut(editor, bar, event) {
    const { key, code, ctrlKey, metaKey, shiftKey, altKey } = event;
    if (event.defaultPrevented || event.isComposing || altKey) return;
    if (!(ctrlKey || metaKey)) return key === "Enter" && !shiftKey && continueList(editor, event);
    const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace(/^(Key|Digit)/, "");
    const button = bar.querySelector(`[aria-keyshortcuts="Control+${shiftKey ? "Shift+" : ""}${letter}"]`);
    // With nothing selected, Ctrl+K searches, as it does everywhere.
    if (!button || (letter === "K" && !shiftKey && editor.body.selectionStart === editor.body.selectionEnd)) return;
    event.preventDefault();
    event.stopPropagation();
    TOOLS[button.dataset.tool](editor);
  }

  function oneTabStop(bar) {
    const buttons = [...bar.querySelectorAll("button")];
    const stopAt = (stop) => buttons.forEach((button) => (button.tabIndex = button === stop ? 0 : -1));
    bar.addEventListener("focusin", ({ target }) => stopAt(target));
    bar.addEventListener("keydown", (event) => {
      const at = buttons.indexOf(event.target), to = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
      if (to !== undefined) (event.preventDefault(), buttons.at(to % buttons.length).focus());
    });
    stopAt(buttons[0]);
  }

  function wire(bar) {
    const form = bar.closest("form"), editor = editorOf(form.elements[bar.dataset.toolsFor]);
    oneTabStop(bar);
    // The text keeps the focus, so a phone's keyboard stays up.
    bar.addEventListener("mousedown", (event) => event.preventDefault());
    bar.addEventListener("click", ({ target }) => TOOLS[target.closest("button")?.dataset.tool]?.(editor));
    editor.body.addEventListener("keydown", (event) => shortcut(editor, bar, event));
    editor.takesPastes(bar.dataset);
    if (/Mac|iP/.test(navigator.platform)) for (const each of bar.querySelectorAll("[title]")) each.title = each.title.replace("Control", "⌘");
    const shown = form.querySelector("[data-shows-preview]");
    if (shown) editor.previews(() => ({ text: editor.body.value }), (html) => (shown.innerHTML = html), shown.dataset.showsPreview);
  }

  function wireAll() {
    for (const bar of document.querySelectorAll("[data-tools-for]")) if (!wired.has(bar)) (wired.add(bar), wire(bar));
  }

  document.addEventListener("htmx:afterSwap", wireAll);
  wireAll();
  return wired;
})();
