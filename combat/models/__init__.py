from combat.models.fights import Combatant, Fight

__all__ = ["Combatant", "Fight"]
