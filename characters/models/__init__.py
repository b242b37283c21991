from characters.models.character import Character, LevelUp, PrivateNote, Shown, Standing, XpEntry
from characters.models.draft import Draft
from characters.models.harm import Death, Effect, EffectKind
from characters.models.kinds import KindPicture
from characters.models.points import PointGrant
from characters.models.purse import Item, Purse
from characters.models.requests import ChangeRequest, ReviewMark
from characters.models.saves import PendingRoll, SaveKind, SaveResult
from characters.models.skill_tests import OpposedTest, PendingSkillTest

__all__ = [
    "ChangeRequest",
    "Character",
    "Death",
    "Draft",
    "Effect",
    "EffectKind",
    "Item",
    "KindPicture",
    "LevelUp",
    "OpposedTest",
    "PendingRoll",
    "PendingSkillTest",
    "PointGrant",
    "PrivateNote",
    "Purse",
    "ReviewMark",
    "SaveKind",
    "SaveResult",
    "Shown",
    "Standing",
    "XpEntry",
]
