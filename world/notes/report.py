"""What an import did, or would do."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from rules.names import listed
from world.notes.merging import Outcome

_MOST_LISTED = 300


@dataclass(frozen=True)
class Listed:
    path: str
    says: str = ""
    page_id: int | None = None

    def __str__(self) -> str:
        return f"{self.path}: {self.says}" if self.says else self.path


@dataclass
class Report:
    notes: dict[Outcome, list[Listed]] = field(default_factory=lambda: defaultdict(list))
    folders: int = 0
    pictures: int = 0
    skipped: list[Listed] = field(default_factory=list)
    # A note, and what it links to in vain.
    dead_links: list[Listed] = field(default_factory=list)
    remarks: list[Listed] = field(default_factory=list)

    @property
    def counts(self) -> dict[str, int]:
        new, same = len(self.notes[Outcome.NEW]), len(self.notes[Outcome.SAME])
        changed = sum(map(len, self.notes.values())) - new - same
        return {
            "new": new,
            "changed": changed,
            "unchanged": same,
            "folders": self.folders,
            "pictures": self.pictures,
        }

    @property
    def lists(self) -> dict[str, list[Listed]]:
        notes = {each.value: self.notes[each] for each in Outcome if each != Outcome.SAME}
        return notes | {"skipped": self.skipped, "dead_links": self.dead_links, "remarks": self.remarks}

    @property
    def sentence(self) -> str:
        """Empty if nothing changes."""
        names = {"new": "new note", "changed": "changed note", "folders": "folder", "pictures": "picture"}
        parts = [f"{n:,} {name}{'s' * (n != 1)}" for key, name in names.items() if (n := self.counts[key])]
        return listed(parts) if parts else ""

    def for_the_page(self) -> dict[str, Any]:
        lists = {
            name: {
                "count": len(rows),
                "rows": list(map(vars, rows[:_MOST_LISTED])),
                "more": len(rows[_MOST_LISTED:]),
            }
            for name, rows in self.lists.items()
        }
        return {"counts": self.counts, "lists": lists, "sentence": self.sentence}
