"""A whole campaign as one file. docs/archive.md describes the format."""

from delvekeep.archive.container import BadArchive
from delvekeep.archive.export_campaign import export_campaign
from delvekeep.archive.import_campaign import import_campaign

__all__ = ["BadArchive", "export_campaign", "import_campaign"]
