"""How the story formats of Twine write their markup, and what kind each macro and tag is of."""

import re

from rules.adventures.stories.twine_links import LINK
from rules.adventures.stories.writing import BRACES

_IN_TAG = r"""(?:[^<>"']++|"[^"]*+"|'[^']*+'){0,60}+"""
_ADDRESS = r'(?=\w{1,12}://|[^\s():]{0,300}[./])[^\s()]++(?: "[^"\n]*+")?'
_SIGNS = {
    "comment": r"<!--|/\*|/%(?=\s|\w)",
    "template": r"<%",
    "angled": r"<<(?P<angled_name>/?[A-Za-z][\w-]*+|[=-])",
    "tag": rf"<(?P<tag_name>/?[A-Za-z][\w-]*+)(?P<rest>[\s/]{_IN_TAG})?>",
    "picture": r"\[[<>]?img\[[^\[\]\n]*+\](?:\[(?P<picture_to>[^\[\]\n]*+)\])?(?:\[[^\[\]\n]*+\])?\]",
    "bracketed": LINK,
    "web": rf"!?\[(?P<web_words>[^\[\]\n]*+)\]\({_ADDRESS}\)",
    "round": r"\((?P<round_name>[A-Za-z$_][\w-]*+):(?!//)",
    "verbatim": r'`(?P<ticked>[^`\n]++)`|"""(?P<thrice>[^"]++)"""|\{\{\{(?P<braced>[^{}]++)\}\}\}',
    "braces": BRACES,
    "variable": r"(?<![\w$])(?:\$[A-Za-z_]|_[A-Za-z])\w*+(?:\.[A-Za-z_]\w*+)*+",
    "style": r"@@(?P<rules>(?:[.#][\w.#-]{1,80}+;|[\w-]{1,40}+:[^;@\n]{1,80}+;)*+)",
    "named": r"\|[\w-]++[>)](?=\[)",
    "sign": r"[\[\]{}]",
    "joined": r"\\[ \t]*+\n|\n[ \t]*+\\(?![\\*_\[])",
}
SIGN = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _SIGNS.items()))
BRACKETED = re.compile(LINK)
IN_ROUND = re.compile(r""""(?:\\.|[^"\\])*+"?|(?<![\w)\]])'(?:\\.|[^'\\])*+'?|[()]""", re.DOTALL)
IN_ANGLED = re.compile(rf"""{LINK}|"(?:\\.|[^"\\\n])*+"?|(?<!\w)'(?:\\.|[^'\\\n])*+'?|>>""")
ATTACHED = re.compile(r"\s*+(?:\+\s*+(?=[($])|(?=\[|\|[\w-]++[>)]\[))|(?=\([\w-]++:)")
HOOK_NAME = re.compile(r"<[\w-]++\||\([\w-]++\|")
BRACKET = re.compile(r"[\[\]]")
VARS = re.compile(r"\A(.*?)^--[ \t]*$", re.DOTALL | re.MULTILINE)
MODIFIER = re.compile(r"^\[([^\[\]\n].*)(?<!\])\][ \t]*$", re.MULTILINE)
CHAPBOOK = re.compile(
    r"\A\s*+(?:[\w.$]++(?: \([^\n]{1,200}\))?:[^\n]++\n++)++--[ \t]*+$"
    r"|^\[(?:(?:if|unless|after) [^\[\]\n]++|else|continued?|cont'd|note|JavaScript|CSS)\][ \t]*+$"
    r"|\{(?:link to:|reveal link:|embed passage|back link|restart link|cycling link|text input)",
    re.MULTILINE,
)
NOT_CHAPBOOK = re.compile(r"<<[a-z/]|\((?:set|if|link[\w-]*+|go-?to|display):|<%")
# What Harlowe finds false while every variable is still 0.
_FALSE = r"""\$\w++(?: is (?:true|false|[1-9]\d*+|"[^"]*+"|'[^']*+')| ?> ?\d++| ?>= ?[1-9]\d*+)?"""
FALSE_AT_FIRST = re.compile(rf"{_FALSE}(?: (?:and|or) {_FALSE})*+")
HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)

CONDITIONS = {"if", "unless", "else", "elseif", "hidden", "for", "loop", "event", "switch"}
SILENT = {"silently", "silent", "widget", "done", "link", "button", "click", "cycle", "listbox"}
CLICKED = re.compile(r"link(?:reveal|repeat|rerun|replace|append|prepend)?|button|click")
PRINTS = {"print", "=", "-", "either", "random", "nth", "cond"}
# Outside Harlowe, "(note: this)" is prose.
HARLOWE = re.compile(
    r"(?:set|put|move|if|unless|else|elseif|print|display|goto|either|random|live|hidden|show|hide|replace|"
    r"append|prepend|font|colou?r|css|align|alert|prompt|(?:link|click|text|transition|t8n|mouse)\w*)"
)
CODE_TAGS = {"script", "style", "svg", "iframe", "object", "template", "textarea", "select", "noscript"}
EMPTY_TAGS = {"br", "hr", "img", "input", "link", "meta", "source", "embed", "wbr"}
LINE_TAGS = {"br", "hr", "p", "div", "li", "tr", "blockquote", "center", "h1", "h2", "h3", "h4", "h5", "h6"}
