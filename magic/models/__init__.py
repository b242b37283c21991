from magic.models.castings import Casting, Part, Reply, Role, Stage
from magic.models.crafting import CraftingJob

__all__ = ["Casting", "CraftingJob", "Part", "Reply", "Role", "Stage"]
