from magic.models.crafting import CraftingJob

__all__ = ["CraftingJob"]
