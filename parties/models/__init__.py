from parties.models.party import FIRST, LedgerEntry, Party, Posting
from parties.models.shop import Listing, Shop

__all__ = ["FIRST", "LedgerEntry", "Listing", "Party", "Posting", "Shop"]
