"""Check that an archive's adventures can be played on. Play names places by number, which no key holds to."""

from collections import Counter, defaultdict

from characters.save_results import ASKS_PER_EVENT
from delvekeep.archive.container import BadArchive
from delvekeep.archive.tables import Row
from rules.adventures.limits import MOST_PLACES


class Whereabouts:
    def __init__(self) -> None:
        # By an adventure's id, its places' numbers; and by a run's id, its adventure's.
        self.places: dict[int, set[int]] = defaultdict(set)
        self.runs: dict[int, int] = {}
        self.markers: list[Row] = []
        # The highest `ask` of a prompt, with its row.
        self.asked = (0, 0)

    def note(self, table: str, row: Row) -> None:
        if table == "places":
            self.places[row["adventure"]].add(row["number"])
        elif table == "runs":
            self.runs[row["id"]] = row["adventure"]
        elif table == "markers":
            self.markers.append(row)
        elif table == "prompts":
            self.asked = max(self.asked, (row["ask"], row["id"]))

    def check(self, adventures: set[int], last_event: int) -> None:
        """Once every key is known to lead to a row."""
        for adventure in sorted(adventures):
            if not 1 <= len(self.places[adventure]) <= MOST_PLACES:
                raise BadArchive(f"Row {adventure} of adventures must have from 1 to {MOST_PLACES:,} places.")
        # A later save would be given the same number, and its results taken for this one's.
        if self.asked[0] // ASKS_PER_EVENT > last_event:
            raise BadArchive(f"Row {self.asked[1]} of prompts follows a roll that is not in the log.")
        shown: Counter[int] = Counter()
        for marker in self.markers:
            on_table = bool(marker["inside"] or marker["ending"])
            named = {*marker["reached"], *[marker["place"]] * bool(on_table or marker["place"])}
            if not named <= self.places[self.runs[marker["run"]]]:
                raise BadArchive(f"Row {marker['id']} of markers names a place that its adventure lacks.")
            if on_table and marker["place"] not in marker["reached"]:
                raise BadArchive(f"Row {marker['id']} of markers is at a place that it has not reached.")
            if marker["moved"] > last_event:
                raise BadArchive(f"Row {marker['id']} of markers made a move that is not in the log.")
            shown[marker["party_number"]] += on_table
            if shown[marker["party_number"]] > 1:
                raise BadArchive(f"Row {marker['id']} of markers puts a party in two places.")
