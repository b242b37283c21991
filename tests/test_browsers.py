"""Styles, scripts and markup use nothing that Safari 16, Chrome 110 or Firefox 121 lacks."""

import re
from pathlib import Path

import pytest

from tests.browser.newer import newer

ROOT = Path(__file__).parent.parent
NEWER = newer()
ALLOWED = {
    # popover.js stands in for these.
    *("popover", "popovertarget", "hidePopover"),
    # Comforts that some browser ignores, mostly for want of a pointer or a screen keyboard.
    *("resize", "autofocus", "autocapitalize", "break-after:avoid", "box-decoration-break"),
    *(name for name in NEWER["values"] if name.startswith("cursor:")),
    # Called only where it exists.
    "setAppBadge",
    # Words of ours that some new interface also uses.
    *("page", "when", "number", "config", "badge", "node", "try"),
}
PUSH = {
    *("Notification", "applicationServerKey", "getNotifications", "getSubscription", "icon"),
    *("notification", "permission", "pushManager", "requestPermission", "showNotification", "subscribe"),
    "unsubscribe",
}
# Sharing, push and the worker's shortcuts, which these scripts do without where a browser lacks them.
OPTIONAL = {
    "static/js/invite.js": {"share"},
    # An older iPhone picks single files instead.
    "templates/world/notes/choose.html": {"webkitdirectory"},
    "static/js/push.js": PUSH,
    "static/js/worker/push.js": PUSH,
    "static/js/worker/pages.js": {"addRoutes", "URLPattern"},
}
# What no list of names can catch.
CSS_SYNTAX = {
    "nesting": r"&|;\s*[^{};@]+\{|(?:^|[{}])[^{}@]+\{[^{}]*\{",
    "range in a media query": r"@media[^{]*[<>]",
    "newer unit": r"\d(?:r?lh|r?cap|rch|rex|ric)\b",
    "relative colour": r"\w\(from ",
    "shorthand that Safari lacks": r"text-decoration: *[\w-]+ +[\w-]",
    "alternative text with no fallback": r"\{\s*content:[^;]* / ",
}
JS_SYNTAX = {
    "lookbehind": r"\(\?<[=!]",
    "static block": r"\bstatic \{",
    "v flag": r"/[dgimsy]*v[dgimsy]*[.,;)]",
    "iterator helper": r"\.(?:keys|values|entries|matchAll)\(\)\.(?:map|filter|some|every|find|forEach)",
}
GUARDED = re.compile(r"@supports[^{]*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}")


def syntax(patterns, text):
    return {name for name, pattern in patterns.items() if re.search(pattern, text)}


def among(kind, pattern, text):
    return set(re.findall(pattern, text)) & NEWER[kind]


def in_css(text):
    text = GUARDED.sub("", re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL))
    pairs = re.findall(r"[{;]\s*([\w-]+):([^;{}]*)(?=[;}])", text)
    values = {f"{name}:{word}" for name, value in pairs for word in re.findall(r"[\w-]+", value)}
    return (
        ({name for name, _ in pairs if f"-webkit-{name}:" not in text} & NEWER["properties"])
        | (values & NEWER["values"])
        | among("functions", r"(?<![:\w-])([\w-]+)\(", text)
        | among("selectors", r":([\w-]+)", text)
        | among("rules", r"(?:@|@media[^{]*\()([\w-]+)", text)
        | syntax(CSS_SYNTAX, text)
    )


def in_js(text):
    text = re.sub(r"^\s*//.*", "", text, flags=re.MULTILINE)
    uses = (r"(?<!\.)\.(\w+)", r"\b[A-Z]\w+\.\w+", r"(?<![.\w])(\w+)\(", r"\b([A-Z]\w+)\.")
    own = set(re.findall(r"\b(?:function|const|let) (\w+)", text))
    return syntax(JS_SYNTAX, text).union(*(among("members", use, text) for use in uses)) - own


def in_html(text):
    tags = " ".join(re.sub(r'"[^"]*"|\{%.*?%\}', " ", tag) for tag in re.findall(r"<\w[^<>]*>", text))
    return among("elements", r"<(\w+)", tags) | among("attributes", r"\s([\w-]+)", tags)


@pytest.mark.parametrize(
    ("pattern", "scan"),
    [("static/**/*.css", in_css), ("static/**/*.js", in_js), ("templates/**/*.html", in_html)],
)
def test_nothing_is_newer_than_the_oldest_browsers(pattern, scan):
    found = {str(path.relative_to(ROOT)): scan(path.read_text()) - ALLOWED for path in ROOT.glob(pattern)}
    assert len(found) > 10
    needed = {name: features - OPTIONAL.get(name, set()) for name, features in found.items()}
    assert {name: features for name, features in needed.items() if features} == {}


def test_the_scan_knows_what_is_too_new():
    css = "a { color: light-dark(red, color-mix(in srgb, red, blue)); field-sizing: content; b { top: 1lh } }"
    assert in_css(css) == {"light-dark", "color-mix", "field-sizing", "nesting", "newer unit"}
    assert in_css("@media print { a { b { top: 0 } } }") == {"nesting"}
    assert in_css(f"@supports (field-sizing: content) {{ {css} }} a:has(b) {{ height: 1dvh }}") == set()
    assert in_js("Map.groupBy(a.checkVisibility(), /(?<=b)/)") >= {"groupBy", "checkVisibility", "lookbehind"}
    assert in_html('<search><p popover class="inert">') == {"search", "popover"}
