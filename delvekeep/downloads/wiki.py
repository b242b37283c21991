"""The wiki and the published recaps, as a zip of Markdown files and their pictures."""

import re
from collections.abc import Iterator
from functools import cache
from typing import IO
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.http import Http404

from campaign import pictures
from campaign.access import Seat
from plumbing.file_names import Folder
from rules.markdown.links import LINK
from world import access
from world.journal.access import dated, recaps
from world.models import Kind, Page, Readers
from world.pictures.access import picture
from world.wiki import markup, redaction
from world.wiki.directory import Directory
from world.wiki.links import Address

MARKS = re.compile(r"[\\`*_\[\]<>&#|~]")


def write_wiki(seat: Seat, out: IO[bytes]) -> None:
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        writer = _WikiWriter(seat, archive)
        contents = [f"# {_plain(seat.campaign.name)}", *writer.write_pages(), *writer.write_recaps()]
        archive.writestr("index.md", "\n".join(contents) + "\n")


def _plain(text: str) -> str:
    return MARKS.sub(r"\\\g<0>", " ".join(text.split()))


def _link(words: str, path: str) -> str:
    return f"[{_plain(words)}]({quote(path)})"


class _WikiWriter:
    def __init__(self, seat: Seat, archive: ZipFile) -> None:
        self.seat, self.archive, self.directory = seat, archive, Directory(seat)
        self.pages = list(access.pages(seat).order_by("pk"))
        folder = Folder("wiki")
        self.paths = {f"page:{page.pk}": folder.path_for(page.title) for page in self.pages}
        self.picture_path = cache(self._write_picture)
        stem = re.escape(seat.campaign.get_absolute_url())
        self.address = re.compile(rf"(?<![\w/]){stem}pictures/([0-9]{{1,18}})/(?:\?v=\w+)?")

    def write_pages(self) -> Iterator[str]:
        """Yields their lines of the index."""
        for kind in Kind:
            pages = sorted((p for p in self.pages if p.kind == kind), key=lambda p: p.title.casefold())
            if pages:
                yield f"\n## {'People' if kind == Kind.PERSON else kind.label + 's'}\n"
            for page in pages:
                path = self.paths[f"page:{page.pk}"]
                text = markup.open_text(self.directory, page)
                self._write_text(path, page.title, " · ".join(self._facts(page)), text)
                yield f"- {_link(page.title, path)}"

    def write_recaps(self) -> Iterator[str]:
        folder = Folder("recaps")
        for number, recap in enumerate(recaps(self.seat).filter(published=True).reverse(), 1):
            if number == 1:
                yield "\n## Recaps\n"
            path = folder.path_for(f"{number:03} {recap.title}")
            text = redaction.read(self.directory, recap.text).text
            self._write_text(path, recap.title, _plain(dated(recap.night)), text)
            yield f"- {_link(recap.title, path)}"

    def _facts(self, page: Page) -> Iterator[str]:
        yield page.get_kind_display()
        if page.status:
            yield page.get_status_display()
        if page.audience != Readers.EVERYONE and access.manages(self.seat, page):
            yield page.get_audience_display()
        if (key := f"page:{page.parent_id}") in self.paths:
            yield f"In {_link(self.directory.by_key[key].name, f'../{self.paths[key]}')}"
        if page.aliases:
            yield f"Also called {_plain(', '.join(page.aliases))}"
        if page.tags:
            yield f"Tags: {_plain(', '.join(page.tags))}"

    def _write_text(self, path: str, title: str, facts: str, text: str) -> None:
        text = LINK.sub(self._wiki_link, text.strip())
        text = self.address.sub(lambda address: self.picture_path(int(address[1])), text)
        self.archive.writestr(path, f"# {_plain(title)}\n\n{facts}\n\n{text}\n")

    def _wiki_link(self, link: re.Match[str]) -> str:
        lead = self.directory.follow(Address.of(link["to"]))
        target, words = lead.target, link["label"] or lead.words
        if target and target.key in self.paths:
            return _link(words, f"../{self.paths[target.key]}")
        return _plain(words)

    def _write_picture(self, picture_id: int) -> str:
        """One that is gone, or not for this reader, gets no address."""
        try:
            found = picture(self.seat, picture_id)
            data = pictures.read(self.seat.campaign.pk, found.name)
        except (Http404, FileNotFoundError):
            return ""
        path = f"pictures/{picture_id}.webp"
        self.archive.writestr(path, data, ZIP_STORED)
        return f"../{path}"
