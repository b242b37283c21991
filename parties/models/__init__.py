from parties.models.party import FIRST, LedgerEntry, Party, Posting

__all__ = ["FIRST", "LedgerEntry", "Party", "Posting"]
