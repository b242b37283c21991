from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from accounts import access
from delvekeep.backup import folder, nightly
from plumbing.models import Job


def backups(request: HttpRequest) -> HttpResponse:
    owner = access.site_owner(request)
    if request.method == "POST":
        nightly.ask_now(owner)
        return redirect("backups")
    latest = Job.objects.filter(kind=nightly.KIND).order_by("pk").last()
    context = {
        "backups": folder.kept(),
        "busy": latest and not latest.finished,
        "error": latest.error if latest else "",
        "folder": settings.BACKUP_DIR,
        "nightly": settings.NIGHTLY_BACKUPS,
        "hour": settings.BACKUP_HOUR,
        "kept": settings.BACKUPS_KEPT,
    }
    return render(request, "delvekeep/backup/list.html", context)


urlpatterns = [path("site/backups/", backups, name="backups")]
