"""How a card or a row tells static/js/motion.js of someone's health, so that harm and healing are seen."""

from django.utils.html import format_html
from django.utils.safestring import SafeString


def felt(health: int, word: str | None = None, among: int = 1) -> SafeString:
    """Attributes for an element with an id. Give only what this reader is shown anyway.

    With a `word`, `health` is a mere rank, and the word floats off in place of the difference.
    `among` is how many share it: one who comes or goes is neither harm nor healing.
    """
    worded = "" if word is None else format_html(' data-health-word="{}"', word)
    return format_html('data-health="{}" data-among="{}"{}', health, among, worded)
