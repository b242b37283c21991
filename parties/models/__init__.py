from parties.models.party import FIRST, LedgerEntry, Party, PartyMembership
from parties.models.shop import Listing, Shop

__all__ = ["FIRST", "LedgerEntry", "Listing", "Party", "PartyMembership", "Shop"]
