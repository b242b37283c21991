from combat.models.conflicts import Conflict, Contender
from combat.models.encounters import Encounter, MonsterGroup
from combat.models.fights import Combatant, Fight

__all__ = ["Combatant", "Conflict", "Contender", "Encounter", "Fight", "MonsterGroup"]
