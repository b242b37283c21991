import codecs
from collections.abc import Callable
from urllib.parse import unquote

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.api.errors import failure

Handler = Callable[[HttpRequest], HttpResponse]
CHARSETS = {"utf-8", "ascii", "iso8859-1"}


def health(get_response: Handler) -> Handler:
    """Answers /healthz ahead of the host check, because monitors call a server by its bare address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path != "/healthz":
            return get_response(request)
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1")
        except Error:
            return HttpResponse("The database does not answer.\n", content_type="text/plain", status=503)
        return HttpResponse("ok\n", content_type="text/plain")

    return middleware


def refuse_nul(get_response: Handler) -> Handler:
    """Postgres cannot compare text that holds NUL. Forms refuse it themselves; addresses do not."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "\0" in unquote(request.META.get("QUERY_STRING", "")):
            if request.path.startswith("/api/"):
                field = next((name for name, value in request.GET.items() if "\0" in value), None)
                return failure(400, "The address holds a NUL character.", field)
            return render(request, "400.html", status=400)
        return get_response(request)

    return middleware


def refuse_odd_charset(get_response: Handler) -> Handler:
    """Django decodes fields as the sender asks, and UTF-7, for one, can yield text that cannot be stored."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.encoding and codecs.lookup(request.encoding).name not in CHARSETS:
            request.encoding = "utf-8"
            if request.path.startswith("/api/"):
                return failure(400, "Send the request in UTF-8.")
            return render(request, "400.html", status=400)
        return get_response(request)

    return middleware
