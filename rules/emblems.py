"""The emblems in `static/emblems.svg`, and which of them fits a name."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from rules.plurals import singular


@dataclass(frozen=True)
class Emblem:
    """`tone` is a colour of the theme. A name with one of the `words` gets this emblem."""

    label: str
    tone: str
    words: str = ""


UNKNOWN, PERSON, WANDERER = "unknown", "humanoid", "wanderer"
_CREATURES = {
    "goblin": Emblem("Goblin", "green", "goblin hobgoblin kobold gremlin boggart redcap"),
    "orc": Emblem("Orc", "green", "orc ork uruk bugbear murgo"),
    "giant": Emblem("Giant or troll", "green", "troll ogre ogress cyclops ettin titan yeti giantess"),
    "undead": Emblem("Skeleton", "ink", "skeleton skull lich wight undead revenant draugr"),
    "zombie": Emblem("Walking dead", "green", "zombie ghoul ghast mummy corpse"),
    "vampire": Emblem("Vampire", "red", "vampire vampyre nosferatu"),
    "ghost": Emblem("Ghost", "blue", "ghost spectre specter wraith phantom shade shadow spirit banshee wisp"),
    "beast": Emblem("Beast", "gold", "beast boar ape gorilla badger weasel horse mule animal"),
    "bear": Emblem("Bear", "gold", "bear owlbear werebear"),
    "wolf": Emblem("Wolf", "ink", "wolf werewolf warg worg dog hound hellhound jackal fox hyena gnoll"),
    "lion": Emblem("Lion", "gold", "lion lioness manticore chimera sphinx tiger panther leopard cat"),
    "horned": Emblem("Bull", "red", "minotaur bull ox bison goat ram satyr"),
    "rat": Emblem("Rat", "ink", "rat wererat ratman mouse vermin rodent mole"),
    "spider": Emblem("Spider", "ink", "spider tarantula tick"),
    "insect": Emblem("Insect", "green", "insect beetle ant wasp bee hornet centipede scorpion locust swarm"),
    "serpent": Emblem(
        "Serpent", "green", "serpent snake viper cobra adder python naga medusa eel worm bookworm leech"
    ),
    "dragon": Emblem(
        "Dragon", "red", "dragon drake wyvern wyrm hydra basilisk lizard lizardman crocodile salamander"
    ),
    "winged": Emblem("Bat", "ink", "bat gargoyle stirge"),
    "bird": Emblem("Bird", "gold", "bird harpy eagle hawk crow raven owl gull vulture roc griffin gryphon"),
    "water": Emblem("Water", "blue", "kraken octopus squid shark fish crab toad frog merman mermaid siren"),
    "slime": Emblem("Slime", "green", "slime ooze jelly blob pudding cube slug"),
    "plant": Emblem("Plant", "green", "plant fungus fungi mushroom mould vine tree treant dryad shrieker"),
    "demon": Emblem("Demon", "red", "demon devil imp fiend succubus balrog"),
    "construct": Emblem("Construct", "ink", "construct golem statue automaton robot"),
    "elemental": Emblem("Elemental", "red", "elemental djinn genie efreet"),
}
_PEOPLE = {
    "warrior": Emblem("Helm", "red", "warrior knight champion"),
    "barbarian": Emblem("Axe", "red", "barbarian berserker dwarf"),
    "ranger": Emblem("Bow", "green", "ranger hunter scout elf bow bows crossbows tracking"),
    "paladin": Emblem("Shield", "gold", "paladin templar"),
    "warrior-wizard": Emblem("Sword and stars", "blue"),
    "rogue": Emblem("Mask", "ink", "rogue thief assassin spy stealth disguise knife"),
    "wizard-rogue": Emblem("Key and stars", "blue"),
    "wizard": Emblem("Wizard's hat", "blue", "wizard mage magician fireball invisibility magic"),
    "cleric": Emblem("Chalice", "gold", "cleric healer"),
    "fighter": Emblem("Crossed swords", "red", "fighter mercenary swordsman sword spear combat wrestling"),
    "scholar": Emblem("Book", "blue", "scholar sage scribe clerk librarian literacy"),
    WANDERER: Emblem("Compass", "gold", "wanderer traveller guide sailor"),
    "brigand": Emblem(
        "Brigand", "red", "bandit brigand robber thug pirate wrecker smuggler outlaw raider cutthroat mate"
    ),
    "guard": Emblem("Guard", "ink", "guard sentry soldier watchman captain sergeant bailiff spearman"),
    "spellcaster": Emblem(
        "Spellcaster",
        "blue",
        "sorcerer sorceress witch warlock necromancer shaman druid cultist priest priestess acolyte "
        "monk abbot brother hag",
    ),
    PERSON: Emblem(
        "Person", "gold", "man woman human halfling gnome villager peasant merchant porter apprentice mr mrs"
    ),
}
EMBLEMS = {**_CREATURES, **_PEOPLE, UNKNOWN: Emblem("Unknown", "ink")}


def _by_word(emblems: Mapping[str, Emblem]) -> dict[str, str]:
    return {word: key for key, emblem in emblems.items() for word in emblem.words.split()}


# What it is comes before what it does, and both before a word that may only describe it.
_RANKS = (
    _by_word(_CREATURES),
    {"dead": "undead", "drowned": "zombie", "skeletal": "undead", "ghostly": "ghost", "orcish": "orc"},
    _by_word(_PEOPLE),
    {"giant": "giant", "archer": "ranger", "fire": "elemental", "sea": "water", "water": "water"},
)
_AFTERTHOUGHT = re.compile(r" (?:of|with|on|in|from) ")


@lru_cache(maxsize=2048)
def guess(name: str, otherwise: str = UNKNOWN) -> str:
    """The last word that tells counts, so a wolf spider is a spider, but a priest of the rat is a priest."""
    name = name.casefold()
    if name in EMBLEMS:
        return name
    for part in _AFTERTHOUGHT.split(name):
        words = [form for word in re.findall(r"[^\W\d]+", part)[::-1] for form in (word, singular(word))]
        if found := next((rank[word] for rank in _RANKS for word in words if word in rank), None):
            return found
    return otherwise


def for_skills(skills: Mapping[str, int]) -> str:
    """That of the best skill that has one."""
    best_first = sorted(skills, key=lambda name: (-skills[name], name))
    fitting = (guess(name) for name in best_first)
    return next((key for key in fitting if key in _PEOPLE), WANDERER)
