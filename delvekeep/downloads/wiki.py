"""The wiki and the published recaps, as a zip that opens in Obsidian and that `world.notes` reads back."""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import IO
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.db.models import OuterRef, Subquery
from django.http import Http404

from campaign import pictures
from campaign.access import Seat
from plumbing.file_names import Folder
from rules.adventures.cues import cue_spans
from rules.markdown.links import LINK, in_code
from rules.markdown.passages import FRONT_MATTER
from world import access
from world.journal.access import dated, recaps
from world.models import Kind, Page, Revision
from world.notes.linking import LABELLED, name_in
from world.notes.record import PREFIX, Facts, page_source, version_at
from world.notes.vault import DEEPEST, INDEX_MARK
from world.pictures.access import picture
from world.wiki import link_names, markup, redaction
from world.wiki.directory import Directory
from world.wiki.links import Address, written

MARKS = re.compile(r"[\\`*_\[\]<>&#|~]")
_LINKS = re.compile(rf"(?P<embeds>!?)(?P<link>{LINK.pattern})")


def write_wiki(seat: Seat, out: IO[bytes]) -> None:
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        writer = _WikiWriter(seat, archive)
        head = f"---\n{INDEX_MARK}\n---\n\n# {_plain(seat.campaign.name)}"
        archive.writestr("index.md", "\n".join([head, *writer.write_pages(), *writer.write_recaps()]) + "\n")


def _plain(text: str) -> str:
    return MARKS.sub(r"\\\g<0>", " ".join(text.split()))


def _link(words: str, path: str, heading: str = "", more: str = "") -> str:
    return f"[{_plain(words)}]({quote(path)}{'#' * bool(heading)}{quote(heading, safe='#^')}{more})"


def _paths(pages: list[Page]) -> dict[int, str]:
    """A page's own pages are in a folder of its name, beside it."""
    known, inside = {page.pk for page in pages}, defaultdict(list)
    for page in pages:
        inside[page.parent_id if page.parent_id in known else None].append(page)
    paths: dict[int, str] = {}
    waiting = [(Folder("wiki"), inside[None])]
    while waiting:
        folder, held = waiting.pop()
        for page in held:
            paths[page.pk] = path = folder.path_for(page.title)
            deeper = Folder(path.removesuffix(".md")) if path.count("/") < DEEPEST - 1 else folder
            waiting.append((deeper, inside[page.pk]))
    return paths


class _WikiWriter:
    def __init__(self, seat: Seat, archive: ZipFile) -> None:
        self.seat, self.archive, self.directory = seat, archive, Directory(seat)
        latest = Revision.objects.filter(page=OuterRef("pk")).order_by("-pk").values("saved_at")[:1]
        self.pages = access.pages(seat).annotate(saved_at=Subquery(latest)).order_by("pk").in_bulk()
        for page in self.pages.values():
            self.directory.expect(page.body)
        self.paths = {f"page:{pk}": path for pk, path in _paths(list(self.pages.values())).items()}
        self.picture_path = cache(self._write_picture)
        stem = re.escape(seat.campaign.get_absolute_url())
        self.address = re.compile(rf"(?<![\w/]){stem}pictures/([0-9]{{1,18}})/(?:\?v=\w+)?")

    def write_pages(self) -> Iterator[str]:
        """Yields their lines of the index."""
        for kind in Kind:
            pages = sorted(
                (p for p in self.pages.values() if p.kind == kind), key=lambda p: p.title.casefold()
            )
            if pages:
                yield f"\n## {'People' if kind == Kind.PERSON else kind.label + 's'}\n"
            for page in pages:
                path = self.paths[f"page:{page.pk}"]
                text = self._linked(markup.open_text(self.directory, page).strip(), path)
                front = FRONT_MATTER.match(text)
                own, rest = (front["fields"], text[front.end() :]) if front else ("", f"\n\n{text}")
                self.archive.writestr(
                    path, f"---\n{''.join(self._fields(page, path))}{own}---{rest.rstrip()}\n"
                )
                yield f"- {_link(page.title, path)}"

    def write_recaps(self) -> Iterator[str]:
        folder = Folder("recaps")
        for number, recap in enumerate(recaps(self.seat).filter(published=True).reverse(), 1):
            if number == 1:
                yield "\n## Recaps\n"
            path = folder.path_for(f"{number:03} {recap.title}")
            text = self._linked(redaction.read(self.directory, recap.text).text.strip(), path)
            self.archive.writestr(
                path, f"# {_plain(recap.title)}\n\n{_plain(dated(recap.night))}\n\n{text}\n"
            )
            yield f"- {_link(recap.title, path)}"

    def _fields(self, page: Page, path: str) -> Iterator[str]:
        ours = {
            "title": page.title if not path.endswith(f"/{page.title}.md") else "",
            "kind": page.kind,
            "status": page.status,
            "audience": page.audience if access.manages(self.seat, page) else "",
            # When it was last saved would tell a player of secret edits.
            "id": self._stamp(page) if self.seat.is_gm else "",
        }
        fields = {
            "tags": page.tags,
            "aliases": page.aliases,
            **{PREFIX + key: it for key, it in ours.items()},
        }
        for name, value in fields.items():
            if value:
                # A bare sign would be taken for that of a tag.
                yield f"{name}: {json.dumps(value, ensure_ascii=False)}\n".replace("#", r"\u0023")

    def _stamp(self, page: Page) -> str:
        parent = self.pages.get(page.parent_id)
        facts = Facts.of(page, parent.title if parent else "")
        version = version_at(vars(page)["saved_at"] or self.seat.campaign.created_at)
        return f"{page_source(self.seat.campaign, page.pk)} {version} {facts.digest}"

    def _linked(self, text: str, path: str) -> str:
        """Front matter and cues take only links in double brackets."""
        folder, front = posixpath.dirname(path), FRONT_MATTER.match(text)
        at = front.end() if front else 0
        parts = [self._with_links(text[:at], folder="")]
        for start, end in (*cue_spans(text), (len(text), len(text))):
            if start >= at:
                parts += [self._with_links(text[at:start], folder), self._spelled(text[start:end])]
                at = end

        def address(found: re.Match[str]) -> str:
            file = self.picture_path(int(found[1]))
            return file and posixpath.relpath(file, folder)

        return self.address.sub(address, "".join(parts))

    def _spelled(self, text: str) -> str:
        return (link_names.spelled if self.seat.is_gm else link_names.worded)(self.directory, text)

    def _with_links(self, text: str, folder: str) -> str:
        code = in_code(text)

        def link(found: re.Match[str]) -> str:
            if found.start("link") not in code:
                return self._link(found, folder)
            address = Address.of(found["to"])
            return self._spelled(found[0]) if address.key or address.by_gm else found[0]

        return _LINKS.sub(link, text)

    def _link(self, found: re.Match[str], folder: str) -> str:
        lead, label = self.directory.follow(Address.of(found["to"])), found["label"] or ""
        path = self.paths.get(lead.target.key) if lead.target else None
        if not (lead.target and path):
            if self.seat.is_gm:
                return found["embeds"] + self._spelled(found["link"])
            return found["embeds"] + _plain(label or lead.words)
        if folder and not found["embeds"]:
            # Players get a label, but the page's own name only if they may know it.
            labelled = name_in(label, lead.heading, [lead.target.name, *lead.target.aliases])
            return _link(
                label or lead.words, posixpath.relpath(path, folder), lead.heading, LABELLED * bool(labelled)
            )
        link = written(path.removesuffix(".md") + f"#{lead.heading}" * bool(lead.heading), label)
        in_table = found.string.startswith("|", found.string.rfind("\n", 0, found.start()) + 1)
        return found["embeds"] + (link.replace("|", r"\|", 1) if in_table else link)

    def _write_picture(self, picture_id: int) -> str:
        """One that is gone, or not for this reader, gets no address."""
        try:
            found = picture(self.seat, picture_id)
            data = pictures.read(self.seat.campaign.pk, found.name)
        except (Http404, FileNotFoundError):
            return ""
        path = f"pictures/{picture_id}.webp"
        self.archive.writestr(path, data, ZIP_STORED)
        return path
