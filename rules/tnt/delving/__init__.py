"""Tunnels & Trolls' part in the odds of an adventure."""

from rules.tnt.delving.party import Delvers

__all__ = ["Delvers"]
