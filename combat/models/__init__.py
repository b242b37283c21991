from combat.models.encounters import Encounter, MonsterGroup
from combat.models.fights import Combatant, Fight

__all__ = ["Combatant", "Encounter", "Fight", "MonsterGroup"]
