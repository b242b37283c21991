"""A whole campaign as one file. docs/archive.md describes the format."""

from table.archive.container import BadArchive
from table.archive.exporting import export_campaign
from table.archive.importing import import_campaign

__all__ = ["BadArchive", "export_campaign", "import_campaign"]
