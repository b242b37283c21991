"""What a printed paragraph's words suggest: that the tale is over, or that a cue is wanted."""

import re

from rules.adventures.narration import DEAD
from rules.adventures.stories.turns import sentences_of

WON, FINISHED = "won", "finished"

_YOU_ARE = r"you(?: are|['’]re| have been|['’]ve been)(?: now| quite| instantly| already)?"
_DEATH = re.compile(
    rf"\b(?:{_YOU_ARE} (?:dead|killed|slain)|you(?: have|['’]ve)? (?:died?|perish(?:ed)?|drown(?:ed)?)|"
    r"kills you|your life (?:ends|is over))\b(?! (?:tired|right|wrong|drunk|lucky|set|certain|sure))",
    re.IGNORECASE,
)
_OVER = re.compile(
    r"^\W*+(?:(?:this is )?the end|end|fin|finis|game over)\W*+$|(?-i:\bTHE END\b|\bThe End\W*+$)|"
    r"\b(?:your|the|this) (?:adventure|quest|story|tale|journey|game) "
    r"(?:ends|is (?:now )?(?:over|ended|finished|complete|at an end)|has (?:ended|come to an end))\b",
    re.IGNORECASE,
)
_VICTORY = re.compile(r"\b(?:you(?: have|['’]ve) won|you win\W*+$|congratulations|victorious)", re.IGNORECASE)
_DOUBT = re.compile(r"\b(?:if|unless|should|otherwise|or|thinks?|as though|until|nearly|not)\b|[\"“]", re.I)
_AGAIN = re.compile(r"\b(?:again|start over|restart|afresh|(?:new|another) (?:character|delver))\b", re.I)
_WANTS = {
    "a fight": r"\b(?-i:MR)\b|\bmonster rating\b|\b(?:must|to) fight\b|\bSTAMINA \d|\battacks?\b",
    "a save or test": r"\bsaving (?:roll|throw)|(?-i:\b(?:L\d ?-?)?SR\b)|\btest your\b|"
    r"\b(?:make|roll) an? [\w -]{0,30}(?:save|test)\b",
    "a roll": r"\broll (?:\d*d\d|(?:an?|one|two|three|\d) di)",
    "harm": r"\b(?:take|lose|suffer|subtract|deduct) [\w+ ]{1,20}\b(?:hits?|damage|CON|STR|stamina)\b",
    "loot or a toll": r"\b\d{1,7} (?:gold|silver|gp)\b",
    "XP": r"\b\d{1,7} (?:xp|ap|(?:adventure|experience) points)\b",
}
_WANTED = {what: re.compile(pattern, re.IGNORECASE) for what, pattern in _WANTS.items()}


def ending_of(text: str) -> str:
    """The word with which it plainly ends the tale, if it does. An "if" or a speech is not plain."""
    last = [sentence for line in text[-600:].split("\n") for sentence in sentences_of(line)][-5:]
    for word, pattern in ((DEAD, _DEATH), (WON, _VICTORY), (FINISHED, _OVER)):
        if any((found := pattern.search(it)) and not _DOUBT.search(it, 0, found.start()) for it in last):
            return word
    return ""


def is_restart(wording: str) -> bool:
    return bool(_AGAIN.search(wording))


def cues_wanted(text: str, ends: bool) -> list[str]:
    wanted = [what for what, pattern in _WANTED.items() if pattern.search(text)]
    return wanted + ["an end"] * bool(not ends and _DEATH.search(text))
