"""What makes the site an app: its manifest, its service worker, and the page for when there is no network."""

import hashlib
import json
import re

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import path, reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from delvekeep.installing import sheets

# The light theme's top bar and paper, from tokens.css.
BAND, PAPER = "#2a2018", "#f3ead7"
ICONS = (("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable"))
WORKER_SCRIPTS = ("js/worker/push.js", "js/worker/sheets.js", "js/worker/pages.js")
always_checked = cache_control(no_cache=True)


@login_not_required
@require_safe
@always_checked
def manifest(request: HttpRequest) -> HttpResponse:
    home = reverse("home")
    icons = [
        {"src": static(f"icons/{name}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for name, size, use in ICONS
    ]
    described = {
        "name": "Delvekeep",
        "short_name": "Delvekeep",
        "description": "Your campaigns, your characters, and whose turn it is.",
        "lang": "en-GB",
        "id": home,
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "theme_color": BAND,
        "background_color": PAPER,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@login_not_required
@require_safe
@always_checked
def worker(request: HttpRequest) -> HttpResponse:
    """A browser installs a worker again when its bytes change. Static files' names hold their digests."""
    page, scripts = _offline_page(), [static(name) for name in WORKER_SCRIPTS]
    site = {
        "version": hashlib.sha256(f"{page}{scripts}".encode()).hexdigest()[:16],
        "offlinePage": reverse("offline"),
        "offlineFiles": re.findall(r'"([^"]+\?offline)"', page),
        "sheets": reverse("own_sheets"),
        "renew": reverse("push_renew"),
        "pushKey": reverse("push_key"),
        "icon": static("icons/192.png"),
        "mark": static("icons/mark.png"),
    }
    source = f"const SITE = {json.dumps(site)};\nimportScripts(...{json.dumps(scripts)});\n"
    return HttpResponse(source, content_type="text/javascript; charset=utf-8")


@login_not_required
@require_safe
@always_checked
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


def _offline_page() -> str:
    """It outlasts a sign-out, so it is drawn with no request."""
    return render_to_string("delvekeep/installing/offline.html")


@require_safe
def how_to_install(request: HttpRequest) -> HttpResponse:
    return render(request, "delvekeep/installing/how.html")


urlpatterns = [
    path("manifest.webmanifest", manifest, name="manifest"),
    path("worker.js", worker, name="worker"),
    path("offline/", offline, name="offline"),
    path("offline/sheets/", sheets.own_sheets, name="own_sheets"),
    path("install/", how_to_install, name="install"),
]
