from characters.models.character import Character, Shown, Standing, XpEntry
from characters.models.draft import Draft
from characters.models.levels import LevelUp
from characters.models.private_note import PrivateNote
from characters.models.purse import Item, Purse
from characters.models.saves import PendingRoll, SaveKind

__all__ = [
    "Character",
    "Draft",
    "Item",
    "LevelUp",
    "PendingRoll",
    "PrivateNote",
    "Purse",
    "SaveKind",
    "Shown",
    "Standing",
    "XpEntry",
]
