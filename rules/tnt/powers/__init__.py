"""Spells and miracles as data, and the arithmetic of what they do."""

from rules.tnt.powers.schema import Part, Power

__all__ = ["Part", "Power"]
