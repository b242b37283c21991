"""What word processors and web pages put on the clipboard, and the Markdown that it should become."""


def docs_words(words, weight=400, slant="normal"):
    style = f"font-size:11pt;background-color:transparent;font-weight:{weight};font-style:{slant};"
    return f'<span style="{style}white-space:pre;white-space:pre-wrap;">{words}</span>'


def docs_item(words, more=""):
    return (
        f'<li dir="ltr" aria-level="1" {more}><p dir="ltr" role="presentation">{docs_words(words)}</p></li>'
    )


def word_item(level, bullet, words):
    return (
        f"<p class=MsoListParagraph style='text-indent:-18.0pt;mso-list:l0 level{level} lfo1'>"
        f"<![if !supportLists]><span style='font-family:Symbol'><span style='mso-list:Ignore'>{bullet}"
        f"<span style='font:7.0pt \"Times New Roman\"'>&nbsp;&nbsp; </span></span></span><![endif]>{words}"
        "<o:p></o:p></p>\r\n\r\n"
    )


DOCS = (
    '<meta charset="utf-8"><b style="font-weight:normal;" id="docs-internal-guid-1f">'
    f'<h2 dir="ltr">{docs_words("The Mill", 700)}</h2><p dir="ltr">{docs_words("It is ")}'
    f"{docs_words('very ', 700)}{docs_words('old', 700, 'italic')}{docs_words(' and 2*3 wide. ')}"
    f'<a href="https://www.google.com/url?q=https://example.org/a_(b)&amp;sa=D">{docs_words("Map")}</a></p><br>'
    f"<ol>{docs_item('Loft')}<ul>{docs_item('Rats')}</ul>{docs_item('Cellar')}</ol>"
    f"<ul>{docs_item('Draw it', 'role=checkbox aria-checked=true')}</ul>"
    f"<div><table><colgroup><col><col></colgroup><tbody><tr><td><p>{docs_words('Roll', 700)}</p></td>"
    f"<td><p>{docs_words('Find', 700)}</p></td></tr><tr><td><p>{docs_words('1|2')}</p></td>"
    f"<td><p>{docs_words('Flour')}</p><p>{docs_words('Salt')}</p></td></tr></tbody></table></div></b>"
)
WORD = (
    '<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><link rel=File-List href="file:///C:/a.xml">'
    "<!--[if gte mso 9]><xml><o:Settings/></xml><![endif]--><style><!-- p.MsoNormal {margin:0cm;} --></style>"
    "</head><body lang=EN-GB style='tab-interval:36.0pt'><!--StartFragment--><h1>Nurg<o:p></o:p></h1>"
    "<p class=MsoNormal>A <b style='mso-bidi-font-weight:normal'>walled\r\ntown</b>, "
    "<span style='background:yellow;mso-highlight:yellow'>rich</span>."
    "<span style='display:none;mso-hide:all'>Broke.</span><o:p></o:p></p>"
    "<p class=MsoNormal><o:p>&nbsp;</o:p></p>"
    f"{word_item(1, '1.', 'Gate')}{word_item(2, 'o', 'Guards')}{word_item(1, '2.', 'Keep')}"
    "<p class=MsoNormal>1. Not a list</p><!--EndFragment--></body></html>"
)
NOTION = (
    "<meta charset='utf-8'><h3>Plans</h3>\n<ul>\n<li>[ ] Buy <code>rope</code>\n<ul>\n<li><s>Hemp</s></li>\n"
    "</ul>\n</li>\n</ul>\n<blockquote>\n<p>Go <em>down</em>.</p>\n<p>Now.</p>\n</blockquote>\n"
    '<pre><code class="language-txt">a  *b*\n\n\n  c\n</code></pre>\n<!-- notionvc: 0b1c-44 -->'
)
FOUNDRY = (
    '<p>The landlord smiles.</p><section id="secret-a1" class="secret"><p>He has the <b>key</b> ::: here.</p>'
    '<p hidden>Twice.</p></section><p>Ale<!-- poisoned -->flows, <a href="javascript:x()">free</a>.</p>'
)
WEB = (
    '<style>.aside { display: none }</style><div class="overflow-hidden">'
    '<p>See <span class="aside">Vessa</span></p>'
    '<img src="https://pictures.invalid/a.png" alt="A map"><script>document.title = "ran"</script>'
    "<table><tr><th colspan=2>Loot</th></tr><tr hidden><td>Gem</td><td>9</td></tr></table></div>"
)
CODE_EDITOR = (
    '<div style="font-family: Consolas, monospace;white-space: pre;">'
    '<div><span style="font-weight: bold;"># Inn **x**</span></div></div>'
)

READ_AS = {
    DOCS: "## The Mill\n\nIt is **very *old*** and 2\\*3 wide. [Map](https://example.org/a_%28b%29)\n\n"
    "1. Loft\n   - Rats\n2. Cellar\n\n- [x] Draw it\n\n"
    "| Roll | Find |\n| --- | --- |\n| 1\\|2 | Flour Salt |",
    WORD: "# Nurg\n\nA **walled town**, ==rich==. :::secret Broke. :::\n\n1. Gate\n   - Guards\n2. Keep\n\n"
    "1\\. Not a list",
    NOTION: "### Plans\n\n- [ ] Buy `rope`\n  - ~~Hemp~~\n\n> Go *down*.\n>\n> Now.\n\n"
    "```txt\na  *b*\n\n\n  c\n```",
    FOUNDRY: "The landlord smiles.\n\n:::secret\nHe has the **key** : : : here.\n\nTwice.\n:::\n\n"
    "Ale :::secret poisoned ::: flows, free.",
    WEB: "See :::secret Vessa :::\n\n[A map](https://pictures.invalid/a.png)\n\n"
    "| Loot | |\n| --- | --- |\n| :::secret Gem ::: | :::secret 9 ::: |",
}
