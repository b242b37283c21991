// Formatted text, as Google Docs, Word, Notion and web pages put it on the clipboard, read as Markdown.
"use strict";
window.fromClipboard ??= (() => {
  const HIDING = /display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all|mso-element\s*:\s*comment-list/i;
  // As rules/markdown/hidden_text.py has it.
  const SECRET_NAME = /\b(secret|hidden|private|spoiler|[gd]m(only|note|(?![a-z])))/i;
  // Marks that browsers, Word and web frameworks leave, which nobody wrote.
  const MACHINE_NOTE = /^\s*((Start|End)(Fragment|Selection)|\[if |\[endif|notionvc|obsidian\s*$|\/?ng[A-Z ]|v-if|\?|\/?wp:|[^\p{L}]*$)/u;
  const SKIPPED = "script, title, meta, template, noscript, svg, button, select, input, iframe, object, video, audio, xml, .msocomanchor";
  const BLOCK = /^(p|div|section|article|aside|header|footer|main|nav|figure|figcaption|details|summary|d[ltd]|address|center|caption|li|t[rdh])$/;
  const MONOSPACE = /font-family\s*:[^;]*(mono|courier|consolas|menlo)/i;
  const MARKS = { bold: "**", italic: "*", struck: "~~", lit: "==" };
  // Even in an inert document the page's policy would refuse a style, so the word gets this letter before parsing.
  const BLIND = "\ue002";
  // Stands for a line's end or a space that tidying must not touch.
  const [LINE, SPACE] = ["\ue003", "\ue004"];
  const styleOf = (element) => element.getAttribute(`style${BLIND}`) ?? "";
  const block = (text) => `\n\n${text}\n\n`;
  const tidy = (text) => text.replace(/ +/g, " ").replace(/ ?\n ?/g, "\n").replace(/\n{3,}/g, "\n\n").trim();
  const oneLine = (text) => tidy(text).replace(/[\n\ue003]+/g, " ");
  const indented = (text, by) => text.replace(/[\n\ue003]/g, (end) => end + by.replaceAll(" ", SPACE));
  const around = (text, put) => (text.trim() ? text.replace(text.trim(), put) : text);

  function parse(html) {
    const sheets = [];
    const bare = html.replace(/<style\b[^>]*>([^]*?)<\/style>/gi, (_, sheet) => (sheets.push(sheet), ""));
    const page = new DOMParser().parseFromString(bare.replace(/(\sstyle(?=\s*=)|<(?:base|link)\b)/gi, `$1${BLIND}`), "text/html");
    const hidden = [...page.body.querySelectorAll("*")].filter(isHidden);
    for (const rule of sheets.join("").replace(/<!--|\/\*[^]*?\*\//g, "").split("}")) {
      const [declared, selector] = rule.split("{").reverse();
      try {
        if (HIDING.test(declared)) hidden.push(...page.querySelectorAll(selector));
      } catch {}
    }
    hidden.forEach(markHidden);
    return page.body;
  }

  function isHidden(element) {
    const names = [element.getAttribute("class"), element.dataset?.callout].join(" ").replace(/\S*(overflow|:|-(xs|sm|md|lg|xl)\b)\S*/g, "");
    const isKept = /^(gm|owner|none)/i.test(element.dataset?.visibility ?? "");
    return element.matches("[hidden], secret-block") || isKept || SECRET_NAME.test(names) || HIDING.test(styleOf(element));
  }

  // A list and a table keep their shape, so the mark goes inside their items and cells.
  function markHidden(element) {
    if (element.matches("tr, thead, tbody, tfoot")) return [...element.children].forEach(markHidden);
    if (!element.matches("li, td, th, body")) return element.setAttribute("data-kept-back", "");
    const inside = element.ownerDocument.createElement("span");
    inside.append(...element.childNodes);
    element.append(inside);
    markHidden(inside);
  }

  // A style outweighs a tag: Google Docs wraps everything in a <b> that is not bold.
  function looks(element, outer) {
    const style = styleOf(element), value = (name) => style.match(new RegExp(`(?:^|[;\\s])${name}\\s*:\\s*([^;]+)`, "i"))?.[1];
    const [weight, slant] = [value("font-weight"), value("font-style")];
    return {
      ...outer,
      bold: weight ? /bold|[6-9]00/.test(weight) : outer.bold || element.matches("b, strong"),
      italic: slant ? /italic|oblique/.test(slant) : outer.italic || element.matches("i, em, cite"),
      struck: outer.struck || element.matches("s, del, strike") || /line-through/.test(style),
      lit: outer.lit || element.matches("mark") || /mso-highlight|background(-color)?\s*:\s*(yellow|#ff0\b|#ffff00|rgb\(255, 255, 0\))/i.test(style),
    };
  }

  function escaped(text) {
    const signs = /\[\[[^[\]]*\]\]|https?:\/\/\S+|[*`]|\\(?=[^\w\s])|\b_|_\b|~(?=~)|=(?==)|\](?=\()|&(?=#?\w+;)/g;
    return text.replace(signs, (sign) => (sign.length > 1 ? sign : `\\${sign}`));
  }

  class Reading {
    // `whole` is all of the text, in which a GM's marks that pair off are meant to hide.
    constructor({ keepsSecrets, inPlace, ownPictures }, whole) {
      const pairs = (mark) => whole.includes(mark) && whole.split(mark).length % 2;
      const paired = { "%": pairs("%%"), "|": pairs("||"), "<": /<!--[^]*-->/.test(whole), ":": /:::secret\b[^]*:::/i.test(whole) };
      const meant = keepsSecrets ? paired : { ":": paired[":"] };
      Object.assign(this, { keepsSecrets, inPlace, ownPictures, meant, pictures: [], secrets: 0, marks: 0, lostPictures: 0, formatted: false });
    }

    // A stray mark would hide what could be read there. One may be cut in two by a tag.
    inTheOpen(text, look) {
      if (look.secret) return text;
      const plain = text.replace(/%%+|\|\|+|^[%|]|<!--|<(?=[!/a-z])|\{(?=\s*[a-z])|^\[(?=!|[^[\]]+\]:)/gi, (sign) => {
        if (sign !== "<" && this.meant[sign[0]]) return sign;
        if (sign.length > 1) this.marks++;
        return sign.replace(/[^!-]/g, "\\$&");
      });
      return this.meant[":"] ? plain : plain.replace(/:(?=secret\b)/gi, "&#58;").replace(/::+/g, (run) => [...run].join("\\"));
    }

    // Neighbours that look alike share one pair of marks, however the source cut them up.
    inside(element, look) {
      const runs = [...element.childNodes].flatMap((node) => this.runs(node, look));
      return this.marked(runs, Object.keys(MARKS));
    }

    marked(runs, names) {
      let text = "";
      for (let at = 0, end; at < runs.length; at = end) {
        const reach = (name) => {
          let to = at;
          while (runs[to]?.look?.[name] && !runs[to].look.plain?.includes(name)) to++;
          return to;
        };
        const [name] = names.filter((each) => reach(each) > at).sort((one, other) => reach(other) - reach(one));
        end = name ? reach(name) : at + 1;
        const words = name ? this.marked(runs.slice(at, end), names.filter((each) => each !== name)) : runs[at].text;
        text += name ? around(words, (core) => this.made(MARKS[name] + core + MARKS[name])) : words;
      }
      return text;
    }

    made(markdown) {
      this.formatted = true;
      return markdown;
    }

    runs(node, outer) {
      if (node.nodeType === Node.COMMENT_NODE) return MACHINE_NOTE.test(node.data) ? [] : [{ text: this.secret(node.data, outer) }];
      if (node.nodeType === Node.TEXT_NODE) {
        return [outer.verbatim ? { text: node.data } : { text: this.inTheOpen(escaped(node.data.replace(/\s+/g, " ")), outer), look: outer }];
      }
      if (node.nodeType !== Node.ELEMENT_NODE || node.matches(SKIPPED) || /mso-list\s*:\s*ignore/i.test(styleOf(node))) return [];
      const look = looks(node, outer), isSecret = node.hasAttribute("data-kept-back") && !outer.secret;
      if (isSecret) return [{ text: this.secret(this.marked(this.runs(node, { ...outer, secret: true }), Object.keys(MARKS)), outer) }];
      const text = look.verbatim ? this.verbatim(node, look) : this.shaped(node, look);
      if (text === undefined) return [...node.childNodes].flatMap((child) => this.runs(child, look));
      return [{ text, look: node.matches("code, kbd, samp") && !text.includes("\n") ? look : null }];
    }

    secret(text, look) {
      if (!text.trim() || look.secret) return text;
      this.secrets++;
      if (!this.keepsSecrets) return this.made(" ");
      // Colons of its own would end the passage early.
      const words = tidy(text).replace(/[\ue002\u200b]/g, "").replace(/:(?=:|secret)/gi, ": ");
      if (!/[\n\ue003]/.test(text.replace(/^\n(?!\n)/, ""))) return this.made(` :::secret ${words} ::: `);
      // A place is read line by line.
      if (this.inPlace) return this.made(block(words.replace(/[^\n\ue003]+/g, (line) => `:::secret ${line.replace(/^[> \ue004]+/, "")} :::`)));
      return this.made(block(`:::secret\n${words}\n:::`));
    }

    verbatim(element, look) {
      if (element.matches("br")) return "\n";
      return BLOCK.test(element.localName) ? `${this.inside(element, look).replace(/\n$/, "")}\n` : undefined;
    }

    // Nothing, for an element that only changes how its words look.
    shaped(element, look) {
      const name = element.localName, within = (more) => this.inside(element, { ...look, ...more });
      const level = name.match(/^h([1-6])$/)?.[1] ?? (element.matches(".MsoTitle") ? 1 : element.matches("[role=heading]") && element.getAttribute("aria-level"));
      if (level) return this.heading(oneLine(within({ plain: ["bold"] })), level);
      if (name === "br") return "\n";
      if (name === "hr") return this.made(block("***"));
      if (name === "img") return this.picture(element);
      if (name === "a") return this.link(element, within());
      if (name === "pre") return this.fenced(element, within({ verbatim: true }));
      if (element.matches("code, kbd, samp")) return this.code(within({ verbatim: true }));
      if (element.matches("ul, ol")) return this.made(block(this.list(element, look)));
      if (name === "table") return this.table(element, look);
      if (element.matches("blockquote, [data-callout], .MsoQuote, .MsoIntenseQuote")) return this.quote(element, tidy(within()));
      if (/mso-list\s*:\s*l\d/i.test(styleOf(element))) return this.wordItem(element, oneLine(within()));
      if (!BLOCK.test(name)) return undefined;
      const text = within();
      return block(text.includes("\n\n") ? text : text.replace(/^ *(?:([#>+-])(?=#* )|(\d+)(?=[.)] ))/, (_, sign, number) => (sign ? `\\${sign}` : `${number}\\`)));
    }

    // A heading would begin another place.
    heading(words, level) {
      return words && this.made(block(this.inPlace ? `**${words}**` : `${"#".repeat(Math.min(level, 6))} ${words}`));
    }

    code(text) {
      const ticks = text.includes("`") ? "`` " : "`";
      return around(text.replace(/\s+/g, " "), (core) => this.made(ticks + core + [...ticks].reverse().join("")));
    }

    fenced(element, text) {
      const fence = "`".repeat((text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
      const language = [element.className, element.firstElementChild?.className].join(" ").match(/\blang(?:uage)?-(\w+)/)?.[1] ?? "";
      const lines = `${fence}${language}\n${text.trimEnd()}\n${fence}`;
      return this.made(block(lines.replaceAll("\n", LINE).replace(/[ \u00a0]/g, SPACE)));
    }

    quote(element, text) {
      const kind = element.dataset.callout, lines = kind ? `[!${kind}] ${text}` : text;
      return text && this.made(block(`> ${indented(lines, "> ")}`));
    }

    link(element, text) {
      let address = element.getAttribute("href")?.trim() ?? "";
      if (/^https:\/\/www\.google\.com\/url\?/.test(address)) address = new URL(address).searchParams.get("q") ?? address;
      if (!/^(https?:\/\/|mailto:)/i.test(address) || /\n\n|\]\(/.test(text)) return text;
      // Where all its words are hidden, so is where it leads.
      if (/^\s*:::secret/.test(text)) return text;
      const safe = address.replace(/[()\s<>|]/g, (sign) => (/[()]/.test(sign) ? `%${sign.charCodeAt(0).toString(16)}` : encodeURIComponent(sign)));
      return around(text, (words) => this.made(words === address ? `<${safe}>` : `[${oneLine(words).replace(/[[\]]/g, "\\$&")}](${safe})`));
    }

    // One from another host is never fetched, and becomes a link.
    picture(element) {
      const source = element.getAttribute("src") ?? "", words = oneLine(element.alt).replace(/[[\]]/g, "");
      if (element.getAttribute("aria-roledescription") === "checkbox") return "";
      if (/^\p{Extended_Pictographic}/u.test(words) && words.length < 12) return words;
      if (source.startsWith(this.ownPictures)) return this.made(`![${words}](${source.slice(location.origin.length)})`);
      const data = source.match(/^data:(image\/(?:png|jpeg|gif|webp|avif));base64,([\w+/=\s]+)$/);
      if (data) {
        const standIn = `![Uploading picture ${crypto.getRandomValues(new Uint16Array(1))}…]()`;
        this.pictures.push({ standIn, type: data[1], base64: data[2] });
        return this.made(standIn);
      }
      this.lostPictures++;
      return /^https?:/.test(source) ? this.link(Object.assign(document.createElement("a"), { href: source }), words || "Picture") : "";
    }

    // Google Docs puts an inner list beside its item, and not inside it.
    list(element, look) {
      let number = Number(element.getAttribute("start") ?? 1), width = 0;
      const items = [...element.childNodes].map((child) => {
        const isItem = child.localName === "li", box = isItem && child.querySelector(":scope > [type=checkbox], :scope > :not(ul, ol) > [type=checkbox]");
        const done = isItem && (box ? String(box.checked) : child.getAttribute("aria-checked"));
        const read = isItem ? this.inside(child, { ...looks(child, look), plain: done ? ["struck"] : [] }) : this.marked(this.runs(child, look), []);
        const text = tidy(read).replace(/\n\n(?=(-|\d+\.) )/g, "\n");
        if (!text) return "";
        if (!isItem) return SPACE.repeat(width) + indented(text, " ".repeat(width));
        const marker = element.matches("ol") ? `${number++}. ` : "- ";
        width = marker.length;
        return marker + ({ true: "[x] ", false: "[ ] " }[done] ?? "") + indented(text, " ".repeat(width));
      });
      return items.filter(Boolean).join("\n");
    }

    // Word has no lists, only paragraphs with a level and a drawn bullet.
    wordItem(element, text) {
      const level = (each) => Number(each && styleOf(each).match(/mso-list\s*:\s*l\d+ level(\d)/i)?.[1]) || 0;
      const drawn = [...element.querySelectorAll("span")].find((each) => /mso-list\s*:\s*ignore/i.test(styleOf(each)))?.textContent.trim();
      const marker = /^\(?\w+[.)]/.test(drawn ?? "") ? `${parseInt(drawn) || 1}. ` : "- ";
      const [isFirst, isLast] = [!level(element.previousElementSibling), !level(element.nextElementSibling)];
      this.levels = [...(isFirst ? [] : (this.levels ?? [])).filter((above) => above.level < level(element)), { level: level(element), marker }];
      const indent = this.levels.slice(0, -1).reduce((sum, above) => sum + above.marker.length, 0);
      return this.made((isFirst ? "\n\n" : "\n") + SPACE.repeat(indent) + marker + text + (isLast ? "\n\n" : ""));
    }

    // One that only lays a page out is read as paragraphs.
    table(element, look) {
      const cells = [...element.rows].map((row) => [...row.cells]), above = [];
      if (element.querySelector("table") || cells.flat().length < 2) return block(this.inside(element, look));
      const rows = cells.map((row, at) => {
        const texts = [], skip = () => { while (above[texts.length] > at) texts.push(""); };
        for (const cell of row) {
          skip();
          const text = oneLine(this.inside(cell, { ...looks(cell, look), plain: at ? [] : ["bold"] })).replace(/\\?\|/g, "\\|");
          for (let span = 0; span < Math.min(cell.colSpan, 50); span++) above[texts.push(span ? "" : text) - 1] = at + cell.rowSpan;
        }
        return texts;
      });
      const line = (texts) => `| ${above.map((_, at) => texts[at] ?? "").join(" | ")} |`;
      const caption = element.caption ? this.marked(this.runs(element.caption, look), []) : "";
      return this.made(caption + block([rows[0], above.map(() => "---"), ...rows.slice(1)].map(line).join("\n")));
    }
  }

  // A code editor colours the source, and Obsidian offers it drawn as well.
  function isSource(given, html, body) {
    const first = body.children.length === 1 ? styleOf(body.firstElementChild) : "";
    const isColoured = MONOSPACE.test(first) && /white-space\s*:\s*pre\b(?!-)/.test(first) && !body.querySelector("code");
    const isBare = body.querySelector(":scope > pre:only-child, :scope > div:only-child > pre:only-child") && !body.querySelector("code");
    return given.types.includes("vscode-editor-data") || /<!--\s*obsidian\s*-->/.test(html) || isColoured || isBare;
  }

  // `markdown` is null where the plain text is as good. `hasWords` is false for a picture that was copied alone.
  return (given, options) => {
    const html = given.getData("text/html"), plain = given.getData("text/plain");
    if (!html) return null;
    const body = parse(html), reading = new Reading(options, body.textContent);
    const text = tidy(reading.inside(body, {}));
    const losesSecrets = reading.secrets && !/%%|<!--|:::|\[!|\|\||<\w+ /.test(plain);
    const isPlain = plain && (isSource(given, html, body) ? !losesSecrets : !reading.formatted);
    const markdown = text.replaceAll(LINE, "\n").replaceAll(SPACE, " ").replace(/[\ue002\u200b]/g, "").replace(/^([> ]*?) +$/gm, "$1");
    return { ...reading, markdown: isPlain ? null : markdown, hasWords: Boolean(body.textContent.trim()) };
  };
})();
