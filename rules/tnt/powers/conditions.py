"""The states that powers put people in, and the kinds of being that they single out."""

STUNNED = "stunned"
FLEEING = "fleeing"
COMMANDED = "commanded"
ENSLAVED = "enslaved"
CONFUSED = "confused"
CONCEALED = "concealed"
CONDITIONS = (STUNNED, FLEEING, COMMANDED, ENSLAVED, CONFUSED, CONCEALED)
# Under these, nobody chooses what they do in a round.
HELPLESS = frozenset({STUNNED, FLEEING, COMMANDED, CONFUSED})

UNDEAD = "undead"
SUPERNATURAL = "supernatural"
EVIL = "evil"
TAGS = {UNDEAD: "the undead", SUPERNATURAL: "the supernatural", EVIL: "followers of evil gods"}


def tags_in_words(tags: tuple[str, ...]) -> str:
    *most, last = (TAGS[tag] for tag in tags)
    return f"{', '.join(most)} or {last}" if most else last
