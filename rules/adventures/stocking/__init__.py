"""Filling a dungeon's empty rooms. A game fits `Stores` to a party once, and `stock` deals them out.

Fitting is slow and dealing is quick, so the same stores can serve any number of dungeons.
"""

from rules.adventures.stocking.rooms import Filling, Stocked, stock
from rules.adventures.stocking.stores import Band, Danger, Haul, Hazard, Stores

__all__ = ["Band", "Danger", "Filling", "Haul", "Hazard", "Stocked", "Stores", "stock"]
