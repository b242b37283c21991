from magic.models.castings import Casting, CastParticipant, Reply, Role, Stage
from magic.models.crafting import CraftingJob

__all__ = ["CastParticipant", "Casting", "CraftingJob", "Reply", "Role", "Stage"]
