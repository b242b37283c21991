from io import BytesIO
from zipfile import ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from plumbing.models import Job
from world.models import Page
from world.notes.files import File
from world.notes.importing import import_notes
from world.wiki import markup


def png(colour="red"):
    out = BytesIO()
    Image.new("RGB", (8, 6), colour).save(out, "PNG")
    return out.getvalue()


def zipped(files):
    out = BytesIO()
    with ZipFile(out, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def bring(person, files, top="Vault/", writing=True):
    encoded = {top + path: it.encode() if isinstance(it, str) else it for path, it in files.items()}
    held = [File(path, len(data), lambda data=data: data) for path, data in sorted(encoded.items())]
    return import_notes(person.seat, held, writing)


def send(person, data):
    return person.post("send_notes", notes=SimpleUploadedFile("notes.zip", data))


def send_and_import(person, data, on_commit):
    """Through the pages, as a zip. Gives the finished job."""
    with on_commit(execute=True):
        assert send(person, data).status_code == 200
    with on_commit(execute=True):
        person.post("begin_notes_import", Job.objects.latest("pk"))
    return Job.objects.latest("pk")


def wiki(person):
    """Each page by its path."""
    pages = Page.objects.filter(campaign=person.campaign, deleted=False).in_bulk()

    def path(page):
        return f"{path(pages[page.parent_id])}/{page.title}" if page.parent_id else page.title

    found = {path(page): page for page in pages.values()}
    assert len(found) == len(pages), "A page has a twin."
    return found


def text(person, path):
    return markup.text_for(person.seat, wiki(person)[path])


def changes(report):
    return report.counts["new"], report.counts["changed"]
