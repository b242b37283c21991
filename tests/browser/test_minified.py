"""Every browser test runs the minified files, since it runs the real server. This reads all the styles."""

from pathlib import Path

import pytest

from plumbing.static_files import minified

pytestmark = pytest.mark.slow
# The browser spells each rule in its own way, but keeps as typed a value that holds a variable.
RULES = r"""text => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    return [...sheet.cssRules].map(rule => rule.cssText.replace(/\s*([,:])\s+/g, "$1").replace(/\s+/g, " "));
}"""


def test_the_browser_reads_the_same_rules_in_every_minified_style_sheet(chromium):
    sheets = list((Path(__file__).parents[2] / "static").glob("**/*.css"))
    assert len(sheets) > 10
    with chromium.new_page() as page:
        for path in sheets:
            short = minified(path.name, path.read_bytes()).decode()
            rules = page.evaluate(RULES, path.read_text("utf-8"))
            assert rules
            assert page.evaluate(RULES, short) == rules, path.name
