"""What a request gets during an outage: a sentence, in the shape that its sender can show."""

import sys

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.defaults import server_error

from campaign.api.errors import failure
from campaign.engine.refusal import Refusal
from campaign.http import refuse
from plumbing.outages import outage

RETRY_SECONDS = "5"


def answer(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which is called while the error is being handled."""
    if not (sentence := outage(sys.exception())):
        return server_error(request)
    if pool := getattr(connection, "pool", None):
        # Requests would otherwise find the dead connections one by one, with a pause after each.
        pool.check()
    response = _unavailable(request, sentence)
    response.status_code = 503
    response["Retry-After"] = RETRY_SECONDS
    response["Cache-Control"] = "no-store"
    return response


def _unavailable(request: HttpRequest, sentence: str) -> HttpResponse:
    sent = request.method == "POST"
    if request.path.startswith("/api/"):
        return failure(503, sentence)
    if "HX-Request" in request.headers:
        advice = "What you typed is still here: try again in a moment." if sent else "Try again in a moment."
        return refuse(request, Refusal(f"{sentence} {advice}"))
    # Without the request, because its user is in the database.
    context = {"sentence": sentence, "sent": sent, "request": {"COOKIES": request.COOKIES}}
    headers = {} if sent else {"Refresh": RETRY_SECONDS}
    return HttpResponse(render_to_string("503.html", context), headers=headers)
