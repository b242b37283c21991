"""What an import must know of the last one, and what the wiki's download says of each page."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any

from campaign.models import Campaign
from rules.tables import adapter_for
from world.models import Kind, Page

# The download's own fields in a note's front matter.
PREFIX = "delvekeep_"


@dataclass
class Facts:
    """All of a page but its text."""

    title: str
    kind: str = Kind.NOTE.value
    status: str = ""
    tags: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    # The title of the page that it is in.
    above: str = ""

    @classmethod
    def of(cls, page: Page, above: str) -> "Facts":
        return cls(page.title, page.kind, page.status, page.tags, page.aliases, above)

    @property
    def digest(self) -> str:
        return digest(json.dumps(asdict(self)))[:8]


@dataclass
class Record:
    """Kept in `Revision.note`, beside the note's text as it came in."""

    # The note's path without `.md`, or the id that Notion or the download gave it.
    source: str
    facts: Facts
    # Of the note's own text. It is empty for a folder, and while the page only holds a place.
    digest: str = ""

    @classmethod
    def of(cls, stored: dict[str, Any]) -> "Record":
        return adapter_for(cls).validate_python(stored)  # type: ignore[no-any-return]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def page_source(campaign: Campaign, page_id: int) -> str:
    """Ids repeat between sites, so the campaign goes by when it was made."""
    return f"page:{campaign.created_at.timestamp():.0f}-{page_id}"


def version_at(saved_at: datetime) -> str:
    return f"{saved_at.timestamp():.6f}"
