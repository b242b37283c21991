"""Words that belong to one game, and must not show in a campaign of the other."""

import re

WORDS = {
    "tnt": re.compile(
        r"\b(STR|DEX|CON|INT|CHA|ESS|MR|XP|GP|Monster Rating|Tunnels|Edges?|Religions"
        r"|(?i:hirelings?|miracles?|saving rolls?|for a save|level[- ]up|combat (roll|rating)|bestiary))\b"
    ),
    "pool": re.compile(
        r"\b(Intellect|(?i:dice-pool|skill points?|badly injured|\d+ (silver|copper)\b(?! \w)))\b"
    ),
}
UNREAD = re.compile(r"<(script|style)\b.*?</\1>", re.DOTALL)
TAG = re.compile(r"<[^>]*>")
READ_ALOUD = re.compile(r'\b(?:placeholder|title|aria-label|alt)="([^"]*)"')


def foreign_words(html, game):
    text = TAG.sub(lambda tag: f" {' '.join(READ_ALOUD.findall(tag[0]))} ", UNREAD.sub("", html))
    return sorted({found[0] for key, words in WORDS.items() if key != game for found in words.finditer(text)})
